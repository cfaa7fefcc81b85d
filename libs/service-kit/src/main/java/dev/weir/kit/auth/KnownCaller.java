package dev.weir.kit.auth;

import dev.weir.model.merchant.MerchantScope;

record KnownCaller(String name, Role role, MerchantScope scope) implements Caller {}
