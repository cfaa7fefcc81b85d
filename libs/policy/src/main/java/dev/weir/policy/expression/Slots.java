package dev.weir.policy.expression;

import dev.cel.common.CelVarDecl;
import dev.cel.common.types.CelType;
import dev.cel.common.types.SimpleType;
import dev.cel.runtime.CelUnknownSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The variables of one rewritten expression: a slot for each path that it reads, and for each prepared constant. */
final class Slots {
    static final String PREFIX = "_slot";

    /**
     * By the number in a slot's name. With many merchants, a policy is seldom in the processor's cache, and its time goes
     * with the number of objects on the way to a value.
     */
    private final List<Function<Scope, Object>> values = new ArrayList<>();

    private final Map<String, Integer> weights = new HashMap<>();
    private final List<CelVarDecl> declarations = new ArrayList<>();
    private final Map<String, Variable> read = new LinkedHashMap<>();
    private final List<String> absentPaths = new ArrayList<>();

    String value(Variable variable, Object whenAbsent) {
        read.putIfAbsent(variable.path(), variable);
        var source = variable.source();
        return add(variable.type(), variable.maxItems(), scope -> {
            Object value = source.read(scope);
            return value == null ? whenAbsent : Values.forCel(value);
        });
    }

    String presence(Variable variable) {
        read.putIfAbsent(variable.path(), variable);
        return add(SimpleType.BOOL, 0, scope -> variable.source().read(scope) != null);
    }

    String constant(CelType type, int weight, Object value) {
        return add(type, weight, scope -> value);
    }

    /** CEL's "unknown" is what absence needs: it spreads through operators, gives way in || and &&, and throws nothing. */
    CelUnknownSet absent(String path) {
        absentPaths.add(path);
        return CelUnknownSet.create((long) absentPaths.size() - 1);
    }

    /** The first, as the expression is written, of the absent values that left it without an answer. */
    String missingPath(CelUnknownSet unknown) {
        return absentPaths.get(Collections.min(unknown.unknownExprIds()).intValue());
    }

    Optional<Object> find(String name, Scope scope) {
        if (!name.startsWith(PREFIX)) {
            return Optional.empty();
        }
        return Optional.of(values.get(Integer.parseInt(name, PREFIX.length(), name.length(), 10))
                .apply(scope));
    }

    /** How much work the value stands for: its items, or the size of its pattern. */
    int weight(String name) {
        return weights.getOrDefault(name, 0);
    }

    List<CelVarDecl> declarations() {
        return declarations;
    }

    Collection<Variable> variables() {
        return read.values();
    }

    private String add(CelType type, int weight, Function<Scope, Object> value) {
        String name = (PREFIX + values.size()).intern();
        values.add(value);
        weights.put(name, weight);
        declarations.add(CelVarDecl.newVarDeclaration(name, type));
        return name;
    }
}
