package dev.weir.alert.webhook.net;

import dev.weir.model.input.InvalidInputException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;

/** Turns a URL into the addresses that may be connected to. Callers connect to those and never to the name. */
public final class TargetGuard {

    @FunctionalInterface
    public interface Resolver {
        Resolver SYSTEM = host -> List.of(InetAddress.getAllByName(host));

        List<InetAddress> resolve(String host) throws UnknownHostException;
    }

    private final AddressRules rules;
    private final Resolver resolver;

    public TargetGuard(AddressRules rules, Resolver resolver) {
        this.rules = rules;
        this.resolver = resolver;
    }

    /**
     * Blocks while the name is looked up.
     *
     * @throws InvalidInputException if any of the name's addresses is refused
     */
    public List<InetAddress> addresses(TargetUrl url) throws UnknownHostException {
        List<InetAddress> addresses = resolver.resolve(url.host());
        for (InetAddress address : addresses) {
            Optional<String> refusal = rules.refusal(address, url.secure());
            if (refusal.isPresent()) {
                throw new InvalidInputException("url", refusal.get());
            }
        }
        return addresses;
    }
}
