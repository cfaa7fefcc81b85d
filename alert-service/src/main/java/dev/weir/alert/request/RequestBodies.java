package dev.weir.alert.request;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.model.event.Field;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.input.JsonInput;
import dev.weir.model.json.Json;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.ext.MessageBodyReader;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jspecify.annotations.Nullable;

/**
 * Reads a JSON body into a record, whatever its Content-Type says. A component is required unless it is
 * {@code @Nullable}, and a number or a list keeps to the bounds in its {@code @Schema}. The record's constructor checks the
 * rest. Jackson's own binding would quote wrong values, and would report a misspelt field as a missing one.
 */
@Provider
public class RequestBodies implements MessageBodyReader<Record> {
    @Override
    public boolean isReadable(Class<?> type, Type genericType, Annotation[] annotations, MediaType mediaType) {
        return type.isRecord();
    }

    @Override
    public Record readFrom(
            Class<Record> type,
            Type genericType,
            Annotation[] annotations,
            MediaType mediaType,
            MultivaluedMap<String, String> headers,
            InputStream stream)
            throws IOException {
        byte[] body = stream.readAllBytes();
        boolean optional = Stream.of(annotations).anyMatch(one -> one instanceof RequestBody said && !said.required());
        return read(optional && body.length == 0 ? Json.MAPPER.createObjectNode() : JsonInput.parse(body), type);
    }

    /** Throws {@link InvalidInputException}, as do the other methods. */
    public static <T> T read(JsonNode json, Class<T> type) {
        List<RecordComponent> components = List.of(type.getRecordComponents());
        Fields fields =
                Fields.of(json, components.stream().map(RequestBodies::nameOf).toList());
        Object[] values = components.stream()
                .map(component -> valueOf(component, fields, json.has(nameOf(component))))
                .toArray();
        try {
            return type.getConstructor(
                            components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new))
                    .newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof InvalidInputException invalid ? invalid : new IllegalStateException(e);
        }
    }

    /** One wrong item refuses them all, and is named by its place. The name is empty if the array is the whole body. */
    public static <T> List<T> objects(String name, JsonNode array, int most, Function<JsonNode, T> reader) {
        if (!array.isArray() || array.size() > most) {
            throw new InvalidInputException(
                    name.isEmpty() ? "body" : name, "must be an array of at most " + most + " items");
        }
        return IntStream.range(0, array.size())
                .mapToObj(at -> object(name + "[" + at + "]", array.get(at), reader))
                .toList();
    }

    /** Reads an object inside a body, and names a wrong field by its whole path. */
    public static <T> T object(String name, JsonNode object, Function<JsonNode, T> reader) {
        if (!object.isObject()) {
            throw new InvalidInputException(name, "must be a JSON object");
        }
        try {
            return reader.apply(object);
        } catch (InvalidInputException e) {
            throw e.under(name);
        }
    }

    private static String nameOf(RecordComponent component) {
        JsonProperty renamed = component.getAccessor().getAnnotation(JsonProperty.class);
        return renamed == null ? component.getName() : renamed.value();
    }

    private static @Nullable Object valueOf(RecordComponent component, Fields fields, boolean given) {
        String name = nameOf(component);
        JsonNode json = fields.node(name);
        Identifier id = component.getAnnotation(Identifier.class);
        if (json == null && given && id != null && id.orNobody()) {
            return "";
        }
        if (json == null) {
            return component.getAnnotatedType().isAnnotationPresent(Nullable.class)
                    ? null
                    : Fields.required(name, null);
        }
        Class<?> type = component.getType();
        Schema bounds = component.getAccessor().getAnnotation(Schema.class);
        if (type == String.class) {
            return id != null ? fields.identifier(name) : fields.text(name);
        }
        if (type == Instant.class) {
            return fields.time(name);
        }
        if (type == Boolean.class) {
            if (!json.isBoolean()) {
                throw new InvalidInputException(name, "must be true or false");
            }
            return json.booleanValue();
        }
        if (type == Integer.class) {
            return fields.integer(name, Integer.parseInt(bounds.minimum()), Integer.parseInt(bounds.maximum()));
        }
        if (type == List.class) {
            Type item = ((ParameterizedType) component.getGenericType()).getActualTypeArguments()[0];
            return listOf(name, json, (Class<?>) item, bounds.maxItems());
        }
        if (type.isEnum()) {
            return Choices.named(name, json.asText().strip(), type);
        }
        return type == JsonNode.class ? json : object(name, json, nested -> read(nested, type));
    }

    private static List<?> listOf(String name, JsonNode array, Class<?> item, int most) {
        if (item.isRecord() && item != Field.class) {
            return objects(name, array, most, json -> read(json, item));
        }
        if (!array.isArray()
                || array.isEmpty()
                || array.size() > most
                || !array.valueStream().allMatch(JsonNode::isTextual)) {
            throw new InvalidInputException(name, "must be an array of 1 to " + most + " strings");
        }
        return array.valueStream()
                .map(text -> text.textValue().strip())
                .<Object>map(text -> itemOf(name, text, item))
                .distinct()
                .toList();
    }

    private static Object itemOf(String name, String text, Class<?> type) {
        if (type == Field.class) {
            return Choices.field(name, text);
        }
        return type.isEnum() ? Choices.named(name, text, type) : text;
    }
}
