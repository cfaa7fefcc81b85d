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

    private record Slot(int weight, Function<Scope, Object> value) {}

    private final Map<String, Slot> slots = new HashMap<>();
    private final List<CelVarDecl> declarations = new ArrayList<>();
    private final Map<String, Variable> read = new LinkedHashMap<>();
    private final List<String> absentPaths = new ArrayList<>();

    String value(Variable variable, Object whenAbsent) {
        read.putIfAbsent(variable.path(), variable);
        return add(variable.type(), variable.maxItems(), scope -> {
            Object value = variable.source().read(scope);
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
        Slot slot = slots.get(name);
        return slot == null ? Optional.empty() : Optional.of(slot.value().apply(scope));
    }

    /** How much work the value stands for: its items, or the size of its pattern. */
    int weight(String name) {
        Slot slot = slots.get(name);
        return slot == null ? 0 : slot.weight();
    }

    List<CelVarDecl> declarations() {
        return declarations;
    }

    Collection<Variable> variables() {
        return read.values();
    }

    private String add(CelType type, int weight, Function<Scope, Object> value) {
        String name = PREFIX + slots.size();
        slots.put(name, new Slot(weight, value));
        declarations.add(CelVarDecl.newVarDeclaration(name, type));
        return name;
    }
}
