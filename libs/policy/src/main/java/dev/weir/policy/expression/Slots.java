package dev.weir.policy.expression;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import dev.cel.common.CelVarDecl;
import dev.cel.common.types.CelType;
import dev.cel.common.types.SimpleType;
import dev.cel.runtime.CelUnknownSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Collects the variables of an expression as it is rewritten: a slot for each path that it reads, and for each constant. */
final class Slots {
    static final String PREFIX = "_slot";

    /** Expressions that read the same path share one, which therefore stays in the processor's cache. */
    private static final Interner<Reading> READINGS = Interners.newWeakInterner();

    private record Reading(Variable.Source source, Object whenAbsent) {
        Object in(Scope scope) {
            Object value = source.read(scope);
            return value == null ? whenAbsent : Values.forCel(value);
        }
    }

    private final List<Object> contents = new ArrayList<>();
    private final Map<String, Integer> weights = new HashMap<>();
    private final List<CelVarDecl> declarations = new ArrayList<>();
    private final Map<String, Variable> read = new LinkedHashMap<>();
    private final List<String> absentPaths = new ArrayList<>();

    /** The value of the slot with that name, among an expression's {@link #contents}. */
    static Optional<Object> find(Object[] contents, String name, Scope scope) {
        if (!name.startsWith(PREFIX)) {
            return Optional.empty();
        }
        Object content = contents[Integer.parseInt(name, PREFIX.length(), name.length(), 10)];
        return Optional.of(content instanceof Reading reading ? reading.in(scope) : content);
    }

    String value(Variable variable, Object whenAbsent) {
        read.putIfAbsent(variable.path(), variable);
        return add(variable.type(), variable.maxItems(), READINGS.intern(new Reading(variable.source(), whenAbsent)));
    }

    String presence(Variable variable) {
        read.putIfAbsent(variable.path(), variable);
        return add(SimpleType.BOOL, 0, new Reading(scope -> variable.source().read(scope) != null, false));
    }

    String constant(CelType type, int weight, Object value) {
        return add(type, weight, value);
    }

    /** CEL's "unknown" is what absence needs: it spreads through operators, gives way in || and &&, and throws nothing. */
    CelUnknownSet absent(String path) {
        absentPaths.add(path);
        return CelUnknownSet.create((long) absentPaths.size() - 1);
    }

    /** How much work the value stands for: its items, or the size of its pattern. */
    int weight(String name) {
        return weights.getOrDefault(name, 0);
    }

    /** By the number in a slot's name: a constant, or the way to a value in the scope. */
    Object[] contents() {
        return contents.toArray();
    }

    /** By the id of their {@link #absent} values. */
    List<String> absentPaths() {
        return List.copyOf(absentPaths);
    }

    List<CelVarDecl> declarations() {
        return List.copyOf(declarations);
    }

    List<Variable> variables() {
        return List.copyOf(read.values());
    }

    private String add(CelType type, int weight, Object content) {
        String name = (PREFIX + contents.size()).intern();
        contents.add(content);
        weights.put(name, weight);
        declarations.add(CelVarDecl.newVarDeclaration(name, type));
        return name;
    }
}
