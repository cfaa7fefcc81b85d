package dev.weir.alert.webhook.endpoint;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.alert.webhook.format.Format;
import dev.weir.alert.webhook.format.Notice;
import dev.weir.alert.webhook.net.TargetUrl;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A valid request to register an endpoint. */
public record EndpointRequest(
        TargetUrl url,
        Format format,
        Subscription subscription,
        @Nullable String secret,
        @Nullable String description) {
    private static final Set<String> FIELDS =
            Set.of("url", "format", "verdicts", "events", "types", "secret", "description");
    private static final int MAX_FILTER_VALUES = 100;

    public static EndpointRequest read(JsonNode json) {
        Fields fields = Fields.of(json, FIELDS);
        TargetUrl url = TargetUrl.parse(Fields.required("url", fields.text("url")));
        String formatName = fields.text("format");
        Format format = formatName == null
                ? Format.usualFor(url)
                : oneOf("format", formatName, List.of(Format.values()), Format::jsonName);
        Subscription usual = Subscription.DEFAULT;
        Subscription subscription = new Subscription(
                filter(
                        fields,
                        "verdicts",
                        usual.verdicts(),
                        name -> oneOf("verdicts", name, List.of(Verdict.values()), Verdict::jsonName)),
                filter(fields, "events", usual.events(), EndpointRequest::eventType),
                filter(
                        fields,
                        "types",
                        usual.types(),
                        name -> oneOf("types", name, usual.types(), Notice.Type::jsonName)));
        String secret = fields.text("secret");
        if (secret != null && !format.takesSecret()) {
            throw new InvalidInputException("secret", "may be given only for the formats dingtalk and feishu");
        }
        return new EndpointRequest(url, format, subscription, secret, fields.text("description"));
    }

    @Override
    public String toString() {
        return format.jsonName() + " " + url.origin();
    }

    private static <T> List<T> filter(Fields fields, String field, List<T> usual, Function<String, T> reader) {
        JsonNode array = fields.node(field);
        if (array == null) {
            return usual;
        }
        boolean fits = array.isArray() && !array.isEmpty() && array.size() <= MAX_FILTER_VALUES;
        if (!fits || !array.valueStream().allMatch(JsonNode::isTextual)) {
            throw new InvalidInputException(field, "must be an array of 1 to " + MAX_FILTER_VALUES + " strings");
        }
        Set<T> values = new LinkedHashSet<>();
        array.forEach(value -> values.add(reader.apply(value.textValue().strip())));
        return List.copyOf(values);
    }

    private static <T> T oneOf(String field, String name, List<T> choices, Function<T, String> naming) {
        return choices.stream()
                .filter(choice -> naming.apply(choice).equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(
                        field, "must be among " + choices.stream().map(naming).collect(joining(", "))));
    }

    private static String eventType(String name) {
        if (Subscription.DEFAULT.types().stream()
                .anyMatch(type -> type.jsonName().equalsIgnoreCase(name))) {
            throw new InvalidInputException(
                    "events", "names types of event, such as login; decision.created and its like go in types");
        }
        try {
            return name.equals(Subscription.EVERY_EVENT) ? name : NormalForms.type(name);
        } catch (InvalidInputException e) {
            throw new InvalidInputException("events", e.problem());
        }
    }
}
