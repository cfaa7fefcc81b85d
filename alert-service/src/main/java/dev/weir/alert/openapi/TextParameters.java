package dev.weir.alert.openapi;

import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.parameters.Parameter;

/** OpenAPI requires a schema of each parameter. Those that a resource reads from the request itself are text. */
public final class TextParameters implements OASFilter {
    @Override
    public Parameter filterParameter(Parameter parameter) {
        return parameter.getSchema() == null
                ? parameter.schema(OASFactory.createSchema().addType(Schema.SchemaType.STRING))
                : parameter;
    }
}
