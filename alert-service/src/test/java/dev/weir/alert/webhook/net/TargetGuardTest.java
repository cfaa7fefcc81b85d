package dev.weir.alert.webhook.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.model.event.IpAddresses;
import dev.weir.model.input.InvalidInputException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here looks a name up or opens a connection. */
class TargetGuardTest {
    private static final AddressRules DEFAULT = new AddressRules(List.of());
    private static final String PUBLIC = "93.184.215.14";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.0.0.0",
                "10.0.0.0",
                "10.255.255.255",
                "100.64.0.1",
                "127.0.0.1",
                "127.255.255.254",
                "169.254.1.1",
                "172.16.0.1",
                "172.31.255.255",
                "192.0.0.1",
                "192.168.1.1",
                "198.19.0.1",
                "224.0.0.1",
                "255.255.255.255",
                "::",
                "::1",
                "::7f00:1",
                "fc00::1",
                "fd12::1",
                "fe80::1",
                "fec0::1",
                "ff02::1",
                "2001::1",
                "2001:db8::1",
                "2002:7f00:1::",
                "64:ff9b::10.0.0.1",
                "64:ff9b:1::1"
            })
    void refusesWhatIsNotPublic(String text) {
        assertThat(DEFAULT.refusal(address(text), true)).get().asString().contains("not public", AddressRules.SETTING);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "9.255.255.255",
                "11.0.0.0",
                "100.128.0.0",
                "172.15.255.255",
                "172.32.0.0",
                "223.255.255.255",
                "2600::1",
                "64:ff9b::11.0.0.1"
            })
    void allowsPublicAddressesOverTlsAlone(String text) {
        assertThat(DEFAULT.refusal(address(text), true)).isEmpty();
        assertThat(DEFAULT.refusal(address(text), false)).get().asString().contains("https");
    }

    @Test
    void judgesAMappedAddressAsIpv4() throws Exception {
        byte[] loopback = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, 127, 0, 0, 1};
        InetAddress mapped = Inet6Address.getByAddress(null, loopback, 0);
        assertThat(DEFAULT.refusal(mapped, true)).isPresent();
        assertThat(new AddressRules(List.of("127.0.0.0/8")).refusal(mapped, true))
                .isEmpty();
    }

    @Test
    void theSettingOpensItsRangesAndNoOthers() {
        AddressRules rules = new AddressRules(List.of("10.1.0.0/16", " ::1/128"));
        assertThat(rules.refusal(address("10.1.255.255"), false)).isEmpty();
        assertThat(rules.refusal(address("::1"), false)).isEmpty();
        assertThat(rules.refusal(address("10.2.0.0"), true)).isPresent();
        assertThat(rules.refusal(address("127.0.0.1"), true)).isPresent();
    }

    @Test
    void aWrongSettingIsNamed() {
        assertThatThrownBy(() -> new AddressRules(List.of("intranet"))).hasMessageContaining(AddressRules.SETTING);
    }

    @Test
    void oneRefusedAddressRefusesTheName() throws Exception {
        TargetUrl url = TargetUrl.parse("https://shop.example/hook");
        assertThat(new TargetGuard(DEFAULT, host -> List.of(address(PUBLIC))).addresses(url))
                .containsExactly(address(PUBLIC));
        TargetGuard mixed = new TargetGuard(DEFAULT, host -> List.of(address(PUBLIC), address("10.0.0.1")));
        assertThatThrownBy(() -> mixed.addresses(url)).isInstanceOf(InvalidInputException.class);
    }

    static InetAddress address(String literal) {
        return IpAddresses.address(literal).orElseThrow().toInetAddress();
    }
}
