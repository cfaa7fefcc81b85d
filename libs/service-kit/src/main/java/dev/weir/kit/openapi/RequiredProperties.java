package dev.weir.kit.openapi;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.quarkus.smallrye.openapi.OpenApiFilter;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.jboss.jandex.AnnotationInstance;
import org.jboss.jandex.ClassInfo;
import org.jboss.jandex.DotName;
import org.jboss.jandex.FieldInfo;
import org.jboss.jandex.IndexView;
import org.jboss.jandex.RecordComponentInfo;
import org.jspecify.annotations.Nullable;

/** Says which of a record's properties are always there, since the scanner does not know {@code @Nullable}. */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD)
public final class RequiredProperties implements OASFilter {
    private final IndexView index;

    public RequiredProperties(IndexView index) {
        this.index = index;
    }

    /** A schema is named after its record and that record's type arguments, and has a property for each field. */
    @Override
    public void filterOpenAPI(OpenAPI document) {
        // The index lists the classes of the service itself twice.
        index.getKnownClasses().stream()
                .filter(ClassInfo::isRecord)
                .map(ClassInfo::name)
                .distinct()
                .map(index::getClassByName)
                .forEach(type -> {
                    AnnotationInstance renamed =
                            type.declaredAnnotation(org.eclipse.microprofile.openapi.annotations.media.Schema.class);
                    String name = renamed == null || renamed.value("name") == null
                            ? type.simpleName()
                            : renamed.value("name").asString();
                    List<FieldInfo> fields = fieldsOf(type).toList();
                    document.getComponents().getSchemas().forEach((title, schema) -> {
                        boolean named = type.typeParameters().isEmpty() ? title.equals(name) : title.startsWith(name);
                        Map<String, Schema> properties = requireNonNullElse(schema.getProperties(), Map.of());
                        if (named
                                && fields.stream()
                                        .map(RequiredProperties::nameOf)
                                        .allMatch(properties::containsKey)) {
                            fields.forEach(field -> describe(field, schema));
                        }
                    });
                });
    }

    private Stream<FieldInfo> fieldsOf(ClassInfo type) {
        return type.recordComponentsInDeclarationOrder().stream()
                .map(RecordComponentInfo::field)
                .flatMap(field -> field.hasAnnotation(JsonUnwrapped.class)
                        ? fieldsOf(index.getClassByName(field.type().name()))
                        : Stream.of(field));
    }

    private static String nameOf(FieldInfo field) {
        AnnotationInstance renamed = field.annotation(JsonProperty.class);
        return renamed == null || renamed.value() == null
                ? field.name()
                : renamed.value().asString();
    }

    private static void describe(FieldInfo field, Schema owner) {
        String name = nameOf(field);
        boolean nullable = field.type().hasAnnotation(DotName.createSimple(Nullable.class));
        AnnotationInstance include = field.annotation(JsonInclude.class);
        if (include == null ? !nullable : include.value().asEnum().equals("ALWAYS")) {
            owner.addRequired(name);
            if (nullable) {
                requireNonNull(owner.getProperties().get(name)).addType(Schema.SchemaType.NULL);
            }
        }
    }
}
