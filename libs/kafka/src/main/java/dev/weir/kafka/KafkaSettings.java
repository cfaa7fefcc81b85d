package dev.weir.kafka;

import dev.weir.model.log.Topic;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * How every part of Weir reaches Kafka. Each variable {@code WEIR_KAFKA_X_Y} becomes the client property {@code x.y},
 * so TLS and SASL need no code. What correctness depends on cannot be overridden.
 */
public final class KafkaSettings {
    public static final String PREFIX = "WEIR_KAFKA_";
    public static final String BOOTSTRAP_SERVERS = PREFIX + "BOOTSTRAP_SERVERS";

    /** A record may unpack to a megabyte. Kafka's other limits count compressed bytes, and so do not bound the heap. */
    private static final int RECORDS_PER_POLL = 100;

    private static final int BATCH_BYTES = 128 << 10;

    private final Map<String, String> client = new HashMap<>();

    public KafkaSettings(Map<String, String> environment) {
        if (environment.getOrDefault(BOOTSTRAP_SERVERS, "").isBlank()) {
            throw new IllegalStateException("set " + BOOTSTRAP_SERVERS + " to the brokers' host:port");
        }
        client.put(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, "false");
        environment.forEach((name, value) -> {
            if (name.startsWith(PREFIX)) {
                client.put(
                        name.substring(PREFIX.length()).toLowerCase(Locale.ROOT).replace('_', '.'), value);
            }
        });
        requireReadableLogin(client.getOrDefault(SaslConfigs.SASL_JAAS_CONFIG, ""));
    }

    public Map<String, String> producerProperties() {
        Map<String, String> properties = new HashMap<>(client);
        // This sends a batch of records as one request. It also puts a tick past its write's millisecond.
        properties.putIfAbsent(ProducerConfig.LINGER_MS_CONFIG, "1");
        properties.putIfAbsent(ProducerConfig.BATCH_SIZE_CONFIG, String.valueOf(BATCH_BYTES));
        // A batch's records are much alike. Higher levels gain nothing on batches so small.
        properties.putIfAbsent(ProducerConfig.COMPRESSION_TYPE_CONFIG, "zstd");
        properties.putIfAbsent(ProducerConfig.COMPRESSION_ZSTD_LEVEL_CONFIG, "1");
        properties.put(ProducerConfig.ACKS_CONFIG, "all");
        properties.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, "true");
        properties.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, String.valueOf(Topic.MAX_RECORD_BYTES));
        return properties;
    }

    public Map<String, String> consumerProperties() {
        Map<String, String> properties = new HashMap<>(client);
        properties.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, String.valueOf(RECORDS_PER_POLL));
        properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        properties.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, "false");
        properties.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, "false");
        return properties;
    }

    public Admin admin() {
        return Admin.create(merged(client, Map.of()));
    }

    public KafkaProducer<String, byte[]> producer(Map<String, String> more) {
        return new KafkaProducer<>(
                merged(producerProperties(), more), new StringSerializer(), new ByteArraySerializer());
    }

    /** It throws where it has no offset, or one that is gone, because a reset would hide lost records: see {@link LogGap}. */
    public KafkaConsumer<String, byte[]> consumer(Map<String, String> more) {
        Map<String, String> properties = consumerProperties();
        properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
        return new KafkaConsumer<>(merged(properties, more), new StringDeserializer(), new ByteArrayDeserializer());
    }

    /** Kafka's own error would quote the part of a password that follows a stray space or quote. */
    private static void requireReadableLogin(String jaas) {
        if (jaas.isEmpty()) {
            return;
        }
        try {
            JaasContext.loadClientContext(Map.of(SaslConfigs.SASL_JAAS_CONFIG, new Password(jaas)));
        } catch (IllegalArgumentException | KafkaException e) {
            throw new IllegalStateException(PREFIX + "SASL_JAAS_CONFIG must be one allowed login module, 'required',"
                    + " its options with each value in double quotes, and a semicolon");
        }
    }

    private static Map<String, Object> merged(Map<String, String> base, Map<String, String> more) {
        Map<String, Object> all = new HashMap<>(base);
        all.putAll(more);
        return all;
    }

    public static Properties asProperties(Map<String, String> settings) {
        Properties properties = new Properties();
        properties.putAll(settings);
        return properties;
    }
}
