package dev.weir.index.redis;

import io.quarkus.redis.client.RedisHostsProvider;
import io.quarkus.redis.client.RedisOptionsCustomizer;
import io.smallrye.common.annotation.Identifier;
import io.vertx.core.net.NetClientOptions;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.redis.client.RedisOptions;
import jakarta.enterprise.inject.Default;
import jakarta.inject.Singleton;
import java.io.File;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Where Redis is. Neither its text nor its errors show the password. */
@Singleton
@Default
@Identifier("weir")
public final class RedisEndpoint implements RedisHostsProvider, RedisOptionsCustomizer {
    private static final String VARIABLE = "WEIR_REDIS_URL";

    private static final String CA = "WEIR_REDIS_TLS_CA";
    private static final String CERTIFICATE = "WEIR_REDIS_TLS_CERTIFICATE";
    private static final String KEY = "WEIR_REDIS_TLS_KEY";

    private final URI uri;
    private final Optional<String> caFile;
    private final Optional<String> certificateFile;
    private final Optional<String> keyFile;

    RedisEndpoint() {
        this(System.getenv());
    }

    RedisEndpoint(Map<String, String> environment) {
        this.uri = parse(environment.getOrDefault(VARIABLE, "").strip());
        this.caFile = pemFile(CA, environment);
        this.certificateFile = pemFile(CERTIFICATE, environment);
        this.keyFile = pemFile(KEY, environment);
        if (certificateFile.isPresent() != keyFile.isPresent()) {
            throw new IllegalStateException("set both " + CERTIFICATE + " and " + KEY + ", or neither");
        }
    }

    @Override
    public Set<URI> getHosts() {
        // The client would read a plus sign in the password as a space.
        return Set.of(URI.create(uri.toString().replace("+", "%2B")));
    }

    @Override
    public void customize(String clientName, RedisOptions options) {
        NetClientOptions network = options.getNetClientOptions();
        caFile.ifPresent(file -> network.setTrustOptions(new PemTrustOptions().addCertPath(file)));
        certificateFile.ifPresent(file -> network.setKeyCertOptions(
                new PemKeyCertOptions().setCertPath(file).setKeyPath(keyFile.orElseThrow())));
    }

    /** The value stays out of errors: it may be a key that was given in place of its file. */
    private Optional<String> pemFile(String variable, Map<String, String> environment) {
        File file = new File(environment.getOrDefault(variable, "").strip());
        if (file.getPath().isEmpty()) {
            return Optional.empty();
        }
        if (!uri.getScheme().equals("rediss")) {
            throw new IllegalStateException(variable + " is set, so " + VARIABLE + " must begin with rediss://");
        }
        if (!file.isFile() || !file.canRead()) {
            throw new IllegalStateException(variable + " must be the path of a PEM file that this user can read");
        }
        return Optional.of(file.getAbsolutePath());
    }

    private static URI parse(String url) {
        URI uri;
        try {
            uri = URI.create(url);
        } catch (IllegalArgumentException e) {
            throw wrongUrl();
        }
        boolean knownScheme = "redis".equals(uri.getScheme()) || "rediss".equals(uri.getScheme());
        if (!knownScheme || uri.getHost() == null || !uri.getPath().matches("(/[0-9]{0,4})?")) {
            throw wrongUrl();
        }
        return uri;
    }

    private static IllegalStateException wrongUrl() {
        return new IllegalStateException("set " + VARIABLE
                + " to redis://:password@host:port, or rediss:// for TLS, with the password percent-encoded");
    }

    @Override
    public String toString() {
        return uri.getPort() < 0 ? uri.getHost() : uri.getHost() + ":" + uri.getPort();
    }
}
