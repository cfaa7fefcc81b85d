package dev.weir.job.order;

import dev.weir.model.json.Json;
import java.io.IOException;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.api.java.typeutils.GenericTypeInfo;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** Carries an immutable record between tasks as JSON. Within a task it is passed as it is. Not for state. */
public final class JsonType<T> extends GenericTypeInfo<T> {
    private static final long serialVersionUID = 1L;

    private JsonType(Class<T> type) {
        super(type);
    }

    public static <T> TypeInformation<T> of(Class<T> type) {
        return new JsonType<>(type);
    }

    @Override
    public TypeSerializer<T> createSerializer(SerializerConfig config) {
        return new Serializer<>(getTypeClass());
    }

    private static final class Serializer<T> extends TypeSerializer<T> {
        private static final long serialVersionUID = 1L;
        private static final BytePrimitiveArraySerializer BYTES = BytePrimitiveArraySerializer.INSTANCE;

        private final Class<T> type;

        Serializer(Class<T> type) {
            this.type = type;
        }

        @Override
        public void serialize(T record, DataOutputView target) throws IOException {
            BYTES.serialize(Json.bytes(record), target);
        }

        @Override
        public T deserialize(DataInputView source) throws IOException {
            return Json.read(BYTES.deserialize(source), type);
        }

        @Override
        public T deserialize(T reuse, DataInputView source) throws IOException {
            return deserialize(source);
        }

        @Override
        public void copy(DataInputView source, DataOutputView target) throws IOException {
            BYTES.copy(source, target);
        }

        @Override
        public T copy(T from) {
            return from;
        }

        @Override
        public T copy(T from, T reuse) {
            return from;
        }

        @Override
        public boolean isImmutableType() {
            return true;
        }

        @Override
        public TypeSerializer<T> duplicate() {
            return this;
        }

        @Override
        @SuppressWarnings("NullAway") // Flink takes null for "no instance to reuse".
        public T createInstance() {
            return null;
        }

        @Override
        public int getLength() {
            return -1;
        }

        @Override
        public TypeSerializerSnapshot<T> snapshotConfiguration() {
            throw new UnsupportedOperationException("state is kept as bytes");
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Serializer<?> same && type.equals(same.type);
        }

        @Override
        public int hashCode() {
            return type.hashCode();
        }
    }
}
