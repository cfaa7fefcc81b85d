package dev.weir.policy.expression;

import static dev.weir.model.input.Fields.quotable;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.cel.checker.CelStandardDeclarations;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelIssue;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.CelVarDecl;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.types.CelType;
import dev.cel.common.types.CelTypes;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.parser.CelParser;
import dev.cel.parser.CelParserFactory;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import dev.cel.runtime.CelStandardFunctions;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** CEL as Weir sets it up: its parser, type checker and planner, with Weir's functions in place of the numeric ones. */
final class CelEnvironment {
    static final int MAX_LENGTH = 16_384;
    static final int MAX_DEPTH = 64;

    /** CEL's own functions that give an integer, which must then become a number. */
    static final Set<String> TIME_PARTS = Set.of(
            "getFullYear",
            "getMonth",
            "getDayOfYear",
            "getDayOfMonth",
            "getDate",
            "getDayOfWeek",
            "getHours",
            "getMinutes",
            "getSeconds",
            "getMilliseconds");

    private static final Set<String> REPLACED = Set.of(
            "ADD",
            "SUBTRACT",
            "MULTIPLY",
            "DIVIDE",
            "MODULO",
            "NEGATE",
            "INDEX",
            "SIZE",
            "INT",
            "UINT",
            "DOUBLE",
            "STRING",
            "BYTES",
            "MATCHES",
            "LESS",
            "LESS_EQUALS",
            "GREATER",
            "GREATER_EQUALS");
    private static final Functions FUNCTIONS = new Functions();
    private static final List<CelFunctionDecl> DECLARATIONS = FUNCTIONS.declarations();
    private static final CelOptions OPTIONS = CelOptions.current()
            .maxExpressionCodePointSize(MAX_LENGTH)
            .maxParseRecursionDepth(MAX_DEPTH)
            .enableHeterogeneousNumericComparisons(true)
            .enableHomogeneousLiterals(false)
            .build();
    private static final CelParser PARSER = CelParserFactory.standardCelParserBuilder()
            .setOptions(OPTIONS)
            .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
            .build();
    private static final CelStandardDeclarations KEPT = CelStandardDeclarations.newBuilder()
            .excludeFunctions(replaced(CelStandardDeclarations.StandardFunction.values()))
            .build();
    private static final CelRuntime RUNTIME = CelRuntimeFactory.plannerRuntimeBuilder()
            .setOptions(OPTIONS)
            .setStandardFunctions(CelStandardFunctions.newBuilder()
                    .excludeFunctions(replaced(CelStandardFunctions.StandardFunction.values()))
                    .build())
            .addFunctionBindings(FUNCTIONS.bindings())
            .build();

    /** Paths and numbers are in slots, so rules that differ only in those have one plan. It lives while any of them does. */
    private static final Cache<Shape, Plan> PLANS =
            CacheBuilder.newBuilder().weakValues().build();

    record Plan(CelRuntime.Program program, CelType type) {}

    private record Shape(CelExpr rewritten, List<CelVarDecl> variables) {}

    private CelEnvironment() {}

    static boolean isOwn(String function) {
        return FUNCTIONS.names().contains(function);
    }

    static CelAbstractSyntaxTree parse(String source) {
        try {
            return PARSER.parse(source).getAst();
        } catch (CelValidationException e) {
            // After the first, a parser's errors are mostly echoes of it.
            CelIssue first = e.getErrors().get(0);
            String what = first.getMessage().replaceFirst("(?s) expecting .*", "");
            int column = first.getSourceLocation().getColumn();
            throw new InvalidExpressionException("not valid CEL%s: %s"
                    .formatted(
                            column < 0 ? "" : " at character " + (column + 1),
                            what.contains("<EOF>") ? "it ends too soon" : quotable(what)));
        }
    }

    /** It holds no lock while it plans, so that checking a draft never holds up the decider. */
    static Plan plan(CelAbstractSyntaxTree rewritten, List<CelVarDecl> variables) {
        Shape shape = new Shape(rewritten.getExpr(), variables);
        Plan plan = PLANS.getIfPresent(shape);
        if (plan == null) {
            plan = newPlan(rewritten, variables);
            PLANS.put(shape, plan);
        }
        return plan;
    }

    private static Plan newPlan(CelAbstractSyntaxTree rewritten, List<CelVarDecl> variables) {
        try {
            CelAbstractSyntaxTree checked = CelCompilerFactory.standardCelCheckerBuilder()
                    .setOptions(OPTIONS)
                    .setStandardDeclarations(KEPT)
                    .addFunctionDeclarations(DECLARATIONS)
                    .addVarDeclarations(variables)
                    .build()
                    .check(rewritten)
                    .getAst();
            return new Plan(RUNTIME.createProgram(checked), checked.getResultType());
        } catch (CelValidationException e) {
            throw new InvalidExpressionException(e.getErrors().stream()
                    .map(issue -> quotable(inPlainWords(issue.getMessage())))
                    .distinct()
                    .toList());
        } catch (CelEvaluationException e) {
            throw new InvalidExpressionException("cannot be run: " + EvaluationFailure.describe(e));
        }
    }

    static String inPlainWords(CelType type) {
        return inPlainWords(CelTypes.format(type));
    }

    private static String inPlainWords(String message) {
        return message.replaceFirst("(?s) \\((candidates|in container).*", "")
                .replaceFirst(
                        "found no matching overload for '[_@]?(.*?)_?' applied to '(.*)'", "$1 does not work on $2")
                .replaceFirst("undeclared reference to '(.*)'", "$1 is not a known function")
                .replace("?_:", "a ? b : c")
                .replace("google.protobuf.Timestamp", "timestamp")
                .replace("google.protobuf.Duration", "duration");
    }

    private static <T extends Enum<T>> List<T> replaced(T[] standard) {
        return Arrays.stream(standard).filter(f -> REPLACED.contains(f.name())).toList();
    }
}
