package dev.weir.fingerprint.score;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import ua_parser.Parser;

/** Parses user agents. A parse runs hundreds of regular expressions, and a few agents make most traffic: so, a cache. */
final class UserAgents {
    private static final int MAX_CACHED = 10_000;
    private static final int MAX_PARSED_LENGTH = 512;

    private final Parser parser = new Parser();
    private final LoadingCache<String, Agent> cache =
            Caffeine.newBuilder().maximumSize(MAX_CACHED).build(this::parseAfresh);

    /** The names are uap-core's families. */
    record Agent(String browser, String os) {
        boolean isHeadless() {
            return browser.equals("HeadlessChrome") || browser.equals("PhantomJS");
        }

        /** Firefox that resists fingerprinting, Tor Browser included, has named one system here and another there. */
        boolean contradicts(Agent other) {
            boolean bothFirefox = browser.startsWith("Firefox") && other.browser.startsWith("Firefox");
            return !bothFirefox && !equals(other);
        }
    }

    Agent parse(String userAgent) {
        return cache.get(userAgent.substring(0, Math.min(userAgent.length(), MAX_PARSED_LENGTH)));
    }

    private Agent parseAfresh(String userAgent) {
        return new Agent(parser.parseUserAgent(userAgent).family, parser.parseOS(userAgent).family);
    }
}
