package dev.weir.files.feed;

import dev.weir.model.event.Field;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a feed may call the column of one field. Letter case, spaces, dashes and underscores do not count. */
final class Headings {
    private static final Pattern FILLERS = Pattern.compile("[\\h_-]");

    private Headings() {}

    /** The most telling first. */
    static List<String> of(Field field) {
        return switch (field) {
            case USER_ID -> List.of("userid", "user");
            case DEVICE_ID -> List.of("deviceid", "device");
            case VISITOR_ID -> List.of("visitorid", "visitor");
            case MERCHANT_ID -> List.of("merchantid", "merchant");
            case CARD_ID -> List.of("cardid", "cardnumber", "pan", "card");
            case IP -> List.of("ip", "ipaddress", "cidr");
            case EMAIL -> List.of("email", "emailaddress");
            case EMAIL_DOMAIN -> List.of("emaildomain", "domain");
            case BIN -> List.of("bin", "iin");
            case COUNTRY -> List.of("countrycode", "country");
        };
    }

    /** Headings that suit any field. Among countries, ID is Indonesia. */
    static List<String> vague(Field field) {
        return field == Field.COUNTRY ? List.of("value") : List.of("value", "id");
    }

    static boolean names(Field field, String cell) {
        return of(field).contains(plain(cell)) || vague(field).contains(plain(cell));
    }

    /** The places of the first of these names that the row has. */
    static List<Integer> find(List<String> names, List<String> row) {
        return names.stream()
                .map(name -> IntStream.range(0, row.size())
                        .filter(place -> plain(row.get(place)).equals(plain(name)))
                        .boxed()
                        .toList())
                .filter(Predicate.not(List::isEmpty))
                .findFirst()
                .orElse(List.of());
    }

    static String plain(String cell) {
        return FILLERS.matcher(cell).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
