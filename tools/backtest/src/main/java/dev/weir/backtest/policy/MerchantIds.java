package dev.weir.backtest.policy;

import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a merchant's id in an option. An empty one, as from an unset variable, must not mean the installation. */
public final class MerchantIds implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
        if (text.isBlank()) {
            throw new TypeConversionException("a merchant's id must not be empty");
        }
        try {
            return Fields.identifier("a merchant's id", text);
        } catch (InvalidInputException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }
}
