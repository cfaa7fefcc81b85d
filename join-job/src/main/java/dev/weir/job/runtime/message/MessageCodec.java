package dev.weir.job.runtime.message;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import dev.weir.job.stage.entity.feature.FeatureSet;
import dev.weir.job.stage.entity.feature.HostFeatures;
import dev.weir.job.stage.entity.history.Row;
import dev.weir.model.event.Field;
import dev.weir.model.json.Json;
import dev.weir.model.log.JoinSettings;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * A message between two tasks of one job; never stored. Most are visits, and most of a visit is its policy's features,
 * so those are written and parsed once for each policy.
 */
@SuppressWarnings("EnumOrdinal") // Both ends run the same jar.
public final class MessageCodec {
    private static final int USUAL_BYTES = 1024;
    /** Enough for the features of many thousands of merchants. */
    private static final int FEATURE_BYTES_KEPT = 32 << 20;

    private static final StageName[] STAGES = StageName.values();

    /** Weak keys are found by identity, which is all that it takes. */
    private static final LoadingCache<FeatureSet, byte[]> WRITTEN =
            CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(Json::bytes));

    private static final LoadingCache<ByteBuffer, FeatureSet> PARSED = CacheBuilder.newBuilder()
            .maximumWeight(FEATURE_BYTES_KEPT)
            .weigher((ByteBuffer json, FeatureSet parsed) -> json.capacity())
            .build(CacheLoader.from(json -> Json.read(json.array(), FeatureSet.class)));

    private MessageCodec() {}

    public static byte[] write(Message message) {
        Encoder out = new Encoder(USUAL_BYTES)
                .number(message.to().ordinal())
                // UTF-8 would change a broken character, and with it the subtask that the key belongs to.
                .bytes(Json.bytes(message.key()))
                .number(message.timeMillis())
                .number(message.rank())
                .number(message.partition())
                .number(message.offset());
        if (!(message.body() instanceof Body.Visit visit)) {
            return out.flag(false).bytes(Json.bytes(message.body())).done();
        }
        JoinSettings settings = visit.settings();
        return out.flag(true)
                .text(visit.field().jsonName())
                .bytes(visit.row().bytes())
                .flag(visit.past())
                .bytes(WRITTEN.getUnchecked(visit.features().overAll()))
                .bytes(WRITTEN.getUnchecked(visit.features().overMerchant()))
                .number(settings.beforeMillis())
                .number(settings.afterMillis())
                .number(settings.historyMillis())
                .flag(settings.userIdsPerMerchant())
                .done();
    }

    public static Message read(byte[] bytes) {
        Decoder in = new Decoder(bytes);
        return new Message(
                STAGES[in.integer()],
                Json.read(in.bytes(), String.class),
                in.number(),
                in.integer(),
                in.integer(),
                in.number(),
                in.flag() ? readVisit(in) : Json.read(in.bytes(), Body.class));
    }

    private static Body readVisit(Decoder in) {
        return new Body.Visit(
                Field.fromString(in.text()),
                Row.read(in.bytes()),
                in.flag(),
                new HostFeatures(readFeatures(in), readFeatures(in)),
                new JoinSettings(in.number(), in.number(), in.number(), 0, List.of(), in.flag()));
    }

    private static FeatureSet readFeatures(Decoder in) {
        return PARSED.getUnchecked(ByteBuffer.wrap(in.bytes()));
    }
}
