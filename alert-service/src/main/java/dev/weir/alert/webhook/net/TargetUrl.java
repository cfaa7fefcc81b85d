package dev.weir.alert.webhook.net;

import dev.weir.model.input.InvalidInputException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Where webhooks go. The path and the query may hold a token, so {@link #toString} gives the origin alone.
 *
 * @param host a name, or an address without brackets
 */
public record TargetUrl(
        boolean secure,
        String host,
        int port,
        String path,
        @Nullable String query) {
    private static final int HTTP_PORT = 80;
    private static final int HTTPS_PORT = 443;
    private static final int MAX_PORT = 65_535;

    public static TargetUrl parse(String text) {
        URI uri;
        try {
            uri = new URI(new URI(text).toASCIIString());
        } catch (URISyntaxException e) {
            throw new InvalidInputException("url", "must be a valid URL such as https://shop.example/hooks/weir");
        }
        boolean secure = "https".equalsIgnoreCase(uri.getScheme());
        if (!secure && !"http".equalsIgnoreCase(uri.getScheme())) {
            throw new InvalidInputException("url", "must start with https:// or http://");
        }
        if (uri.getHost() == null) {
            throw new InvalidInputException("url", "must have a host of ASCII letters, digits, dots and dashes");
        }
        if (uri.getRawUserInfo() != null || uri.getRawFragment() != null) {
            throw new InvalidInputException("url", "must hold no user name, password or #fragment");
        }
        if (uri.getPort() == 0 || uri.getPort() > MAX_PORT) {
            throw new InvalidInputException("url", "must have a port from 1 to " + MAX_PORT);
        }
        return new TargetUrl(
                secure,
                uri.getHost().replaceAll("[\\[\\]]", "").toLowerCase(Locale.ROOT),
                uri.getPort() < 0 ? usualPort(secure) : uri.getPort(),
                uri.getRawPath().isEmpty() ? "/" : uri.getRawPath(),
                uri.getRawQuery());
    }

    /** The value of the Host header. */
    public String authority() {
        return (host.contains(":") ? "[" + host + "]" : host) + (port == usualPort(secure) ? "" : ":" + port);
    }

    public String origin() {
        return (secure ? "https://" : "http://") + authority();
    }

    public String pathAndQuery() {
        return query == null ? path : path + "?" + query;
    }

    public TargetUrl withParameters(String encoded) {
        return new TargetUrl(secure, host, port, path, query == null ? encoded : query + "&" + encoded);
    }

    @Override
    public String toString() {
        return origin();
    }

    private static int usualPort(boolean secure) {
        return secure ? HTTPS_PORT : HTTP_PORT;
    }
}
