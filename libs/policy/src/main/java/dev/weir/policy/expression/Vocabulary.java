package dev.weir.policy.expression;

import static dev.weir.model.input.Fields.quotable;

import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.OpaqueType;
import dev.cel.common.types.SimpleType;
import dev.weir.model.decision.ModelScore;
import dev.weir.model.event.EventReader;
import dev.weir.model.event.Field;
import dev.weir.model.event.Geo;
import dev.weir.model.event.Label;
import dev.weir.model.feature.FeatureDefinition;
import dev.weir.model.input.Fields;
import dev.weir.policy.text.Spelling;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The paths that an expression may read, with their types. Immutable. */
public final class Vocabulary {
    static final CelType FLAT_OBJECT = MapType.create(SimpleType.STRING, SimpleType.DYN);

    private static final String PROFILE = "profile";
    private static final String ATTRIBUTES = "event.attributes";
    private static final String ENTITIES = "event.entities";
    /** The names under these are the caller's own. */
    private static final List<String> OPEN_OBJECTS = List.of(PROFILE, ATTRIBUTES, ENTITIES);

    private static final List<String> DECLARED = List.of("features", "lists", "models");
    private static final int MAX_FLAGS = 64;

    /** For a feature's filter. */
    public static final Vocabulary PAST_EVENT = new Vocabulary(Reader.FILTER, Map.of()).withEventFields();

    /** For an expr that has no feature above it. */
    public static final Vocabulary FORMULA = new Vocabulary(Reader.FORMULA, PAST_EVENT.variables)
            .with(new Variable("event.time", SimpleType.TIMESTAMP, 0, s -> Instant.ofEpochMilli(s.timeMillis())))
            .with(new Variable(PROFILE, FLAT_OBJECT, Fields.MAX_FLAT_ENTRIES, Scope::profile));

    /** Who reads the paths, for saying why one is out of reach. */
    private enum Reader {
        FILTER,
        FORMULA,
        RULE
    }

    /** Equal in all policies that have the name, as a lambda would not be. */
    private record NamedFeature(String name) implements Variable.Source {
        @Override
        public @Nullable Object read(Scope scope) {
            return scope.features().get(name);
        }
    }

    private final Reader reader;
    private final Map<String, Variable> variables;

    private Vocabulary(Reader reader, Map<String, Variable> variables) {
        this.reader = reader;
        this.variables = new LinkedHashMap<>(variables);
    }

    public Vocabulary withFeature(String name, FeatureDefinition feature) {
        return with(
                new Variable("features." + name, ValueKind.of(feature).type(), feature.n(), new NamedFeature(name)));
    }

    public Vocabulary withFeature(String name, Formula formula) {
        return with(new Variable("features." + name, formula.type(), 0, formula.paths(), new NamedFeature(name)));
    }

    public Vocabulary withModel(String name, ModelInputs inputs) {
        return with(new Variable("models." + name, Decimal.TYPE, 0, inputs.paths(), s -> {
            ModelScore scored = s.models().get(name);
            return scored == null ? null : scored.score();
        }));
    }

    /** For a feature or a model that is declared but wrong: whatever reads it is not at fault itself. */
    public Vocabulary withBroken(String path) {
        return with(new Variable(path, SimpleType.DYN, 0, s -> null));
    }

    /** Adds what rules and models may read, and features may not. */
    public Vocabulary withFingerprintAndLists(Collection<String> lists) {
        Vocabulary all = new Vocabulary(Reader.RULE, variables);
        all.addFingerprintFields();
        lists.forEach(name -> all.add("lists." + name, SimpleType.BOOL, s -> s.isListed(name)));
        return all;
    }

    /** For a merchant's policy, where profiles are the installation's. */
    public Vocabulary withoutProfile() {
        Vocabulary fewer = new Vocabulary(reader, variables);
        fewer.variables.remove(PROFILE);
        return fewer;
    }

    /** Every path that has a name of its own. The names in a profile, attributes and entities are the caller's. */
    public List<String> paths() {
        return List.copyOf(variables.keySet());
    }

    /** For a path in one string, where the name of an attribute may hold dots itself. */
    Variable resolve(String path) {
        return resolve(OPEN_OBJECTS.stream()
                .filter(object -> path.startsWith(object + "."))
                .findFirst()
                .map(object -> List.of(object, path.substring(object.length() + 1)))
                .orElseGet(() -> List.of(path.split("\\.", -1))));
    }

    /** Throws {@link InvalidExpressionException} for a path that does not exist. */
    Variable resolve(List<String> segments) {
        String path = String.join(".", segments);
        Variable known = variables.get(path);
        if (known != null) {
            return known;
        }
        String parent = String.join(".", segments.subList(0, segments.size() - 1));
        String name = segments.get(segments.size() - 1);
        Variable object = OPEN_OBJECTS.contains(parent) ? variables.get(parent) : null;
        boolean isEntity = parent.equals(ENTITIES);
        if (object == null || (isEntity && !Field.isOwnName(name))) {
            throw new InvalidExpressionException(quotable(path) + whyUnknown(path, parent, name));
        }
        return new Variable(
                path,
                isEntity ? SimpleType.STRING : SimpleType.DYN,
                0,
                s -> object.source().read(s) instanceof Map<?, ?> entries ? entries.get(name) : null);
    }

    private String whyUnknown(String path, String parent, String name) {
        if (reader == Reader.FILTER
                && path.matches("(event\\.time|fingerprint|features|lists|models|profile)(\\..*)?")) {
            return " cannot be read here: a filter sees the past event's own fields, without its time";
        }
        if (reader == Reader.FORMULA && path.matches("(fingerprint|lists|models)(\\..*)?")) {
            return " cannot be read here: an expr sees event, profile and the features above it";
        }
        if (!variables.containsKey(PROFILE) && path.matches("profile(\\..*)?")) {
            return " cannot be read here: a merchant's policy reads profiles only where user ids are per merchant";
        }
        if (DECLARED.contains(path) || path.equals("event") || path.equals("fingerprint")) {
            return " needs a dot and a name after it";
        }
        List<String> siblings = variables.keySet().stream()
                .filter(known -> known.startsWith(parent + "."))
                .map(known -> known.substring(parent.length() + 1))
                .toList();
        String hint = Spelling.closest(name, siblings)
                .map(sibling -> parent + "." + sibling)
                .or(() -> variables.keySet().stream()
                        .filter(known -> known.endsWith("." + name))
                        .findFirst())
                .or(() -> Spelling.closest(path, variables.keySet()))
                .or(() -> Spelling.closest(parent, OPEN_OBJECTS)
                        .filter(p -> !p.equals(parent))
                        .map(p -> p + "." + quotable(name)))
                .map(Spelling::question)
                .orElse("");
        if (DECLARED.contains(parent)) {
            return " is not declared " + (reader == Reader.FORMULA ? "above this feature" : "under " + parent) + hint;
        }
        return " is not a known field" + hint;
    }

    private Vocabulary withEventFields() {
        add("event.type", SimpleType.STRING, s -> s.event().type());
        add("event.id", SimpleType.STRING, s -> s.event().id());
        add("event.amount", Decimal.TYPE, s -> s.event().amount());
        add("event.currency", SimpleType.STRING, s -> s.event().currency());
        add("event.baseAmount", Decimal.TYPE, s -> s.event().baseAmount());
        for (Field field : Field.BUILT_IN) {
            add("event." + field.jsonName(), SimpleType.STRING, s -> field.of(s.event()));
        }
        add("event.transactionId", SimpleType.STRING, s -> s.event().transactionId());
        add("event.occurredAt", SimpleType.TIMESTAMP, s -> s.event().occurredAt());
        addGeo("event.geo", s -> s.event().geo());
        add("event.label", SimpleType.STRING, s -> {
            Label label = s.event().label();
            return label == null ? null : label.jsonName();
        });
        add(ATTRIBUTES, FLAT_OBJECT, Fields.MAX_FLAT_ENTRIES, s -> s.event().attributes());
        add(ENTITIES, FLAT_OBJECT, EventReader.MAX_OWN_ENTITIES, s -> s.event().entities());
        return this;
    }

    private void addFingerprintFields() {
        add(
                "fingerprint.status",
                SimpleType.STRING,
                s -> s.fingerprint().status().jsonName());
        add("fingerprint.offsetMs", Decimal.TYPE, s -> s.fingerprint().offsetMs());
        add("fingerprint.riskScore", Decimal.TYPE, s -> s.fingerprint().riskScore());
        add("fingerprint.maxRiskScore", Decimal.TYPE, s -> s.fingerprint().maxRiskScore());
        add("fingerprint.version", SimpleType.STRING, s -> s.fingerprint().version());
        add("fingerprint.visitorId", SimpleType.STRING, s -> s.fingerprint().visitorId());
        add(
                "fingerprint.flags",
                ListType.create(SimpleType.STRING),
                MAX_FLAGS,
                s -> s.fingerprint().flags());
        addGeo("fingerprint.geo", s -> s.fingerprint().geo());
    }

    private void addGeo(String path, Variable.Source source) {
        add(path, OpaqueType.create("geo"), source);
        add(path + ".country", SimpleType.STRING, s -> source.read(s) instanceof Geo geo ? geo.country() : null);
        add(path + ".asn", Decimal.TYPE, s -> source.read(s) instanceof Geo geo ? geo.asn() : null);
        add(path + ".anonymous", SimpleType.BOOL, s -> source.read(s) instanceof Geo geo ? geo.anonymous() : null);
        add(path + ".latitude", Decimal.TYPE, s -> source.read(s) instanceof Geo geo ? geo.latitude() : null);
        add(path + ".longitude", Decimal.TYPE, s -> source.read(s) instanceof Geo geo ? geo.longitude() : null);
    }

    private Vocabulary with(Variable variable) {
        Vocabulary more = new Vocabulary(reader, variables);
        more.variables.put(variable.path(), variable);
        return more;
    }

    private void add(String path, CelType type, Variable.Source source) {
        add(path, type, 0, source);
    }

    private void add(String path, CelType type, int maxItems, Variable.Source source) {
        variables.put(path, new Variable(path, type, maxItems, source));
    }
}
