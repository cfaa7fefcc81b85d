package dev.weir.stack.demo;

import java.util.Map;

/** Somebody at the demo's checkout. Addresses come from the ranges set aside for documentation. */
record Customer(String userId, String deviceId, String cardId, String ip) {

    static Customer numbered(int number) {
        return new Customer("user_" + number, "device_" + number, "tok_" + number, "198.51.100." + number % 256);
    }

    Customer withCard(String otherCardId) {
        return new Customer(userId, deviceId, otherCardId, ip);
    }

    Customer at(String otherIp) {
        return new Customer(userId, deviceId, cardId, otherIp);
    }

    Map<String, String> session() {
        return Map.of("userId", userId, "deviceId", deviceId, "ip", ip);
    }
}
