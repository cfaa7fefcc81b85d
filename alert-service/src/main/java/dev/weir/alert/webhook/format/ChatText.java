package dev.weir.alert.webhook.format;

import static java.util.stream.Collectors.joining;

import dev.weir.ledger.review.AlertStatus;
import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Event;
import dev.weir.model.json.Times;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The plain text of a chat message. It starts with "Weir", which can serve as a bot's keyword. */
final class ChatText {
    private static final int MAX_REASONS = 5;
    private static final int MAX_USER_CHARACTERS = 100;
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    /** What starts a mention, a tag, a link, an emoji or emphasis in any of the services, or a client's auto-link. */
    private static final Pattern ACTIVE = Pattern.compile("[<>@#\\[\\]*~`:]|\\.(?=\\p{L})|(?<=\\d)\\.(?=\\d+\\.)");

    private static final int TO_FULL_WIDTH = 0xFEE0;

    private ChatText() {}

    static String of(Letter letter) {
        Notice first = letter.shown().get(0);
        if (first.braked() != null) {
            return brake(first.braked());
        }
        Decision decision = first.decision();
        if (decision == null) {
            return "Weir: this is a test. Alerts will arrive here.";
        }
        return letter.total() > 1 ? digest(letter) : single(decision, first);
    }

    /** Active characters become their full-width twins, which read the same and mean nothing to a chat service. */
    static String inert(String text) {
        String cut = text.codePointCount(0, text.length()) > MAX_USER_CHARACTERS
                ? text.substring(0, text.offsetByCodePoints(0, MAX_USER_CHARACTERS)) + "…"
                : text;
        return ACTIVE.matcher(INVISIBLE.matcher(cut).replaceAll(" "))
                .replaceAll(found -> Character.toString(found.group().charAt(0) + TO_FULL_WIDTH));
    }

    private static String brake(Notice.Braked braked) {
        return "Weir: the brake has put the rule " + inert(braked.rule())
                + (braked.merchantId() == null ? "" : " of the merchant " + inert(braked.merchantId()))
                + " in shadow, in version " + braked.policyVersion() + " of the policy"
                + "\nIt fired on " + braked.fired() + " of " + braked.events() + " events within "
                + inert(braked.within()) + ", which is above " + inert(braked.above());
    }

    private static String single(Decision decision, Notice notice) {
        List<String> lines = new ArrayList<>();
        lines.add("Weir: " + headline(decision, notice));
        lines.add("Score " + decision.score() + ", at " + Times.format(decision.time()));
        decision.reasons().stream().limit(MAX_REASONS).map(ChatText::reason).forEach(lines::add);
        addRest(lines, decision.reasons().size() - MAX_REASONS);
        return String.join("\n", lines);
    }

    private static String digest(Letter letter) {
        List<String> lines = new ArrayList<>();
        String counts = letter.counts().entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(joining(", "));
        String kind = letter.shown().get(0).resolved() == null ? "decisions" : "resolutions";
        lines.add("Weir: " + letter.total() + " " + kind + " (" + counts + ")");
        for (Notice notice : letter.shown()) {
            Decision decision = notice.decision();
            if (decision != null) {
                List<Decision.Reason> reasons = decision.reasons();
                lines.add("- " + headline(decision, notice)
                        + (reasons.isEmpty() ? "" : ", " + inert(reasons.get(0).rule())));
            }
        }
        addRest(lines, letter.total() - letter.shown().size());
        return String.join("\n", lines);
    }

    private static String headline(Decision decision, Notice notice) {
        Event event = decision.event();
        BigDecimal amount = event.amount();
        Verdict previous = notice.previousVerdict();
        Notice.Resolved resolved = notice.resolved();
        String news = resolved == null
                ? ""
                : resolved.status() == AlertStatus.OPEN
                        ? "reopened: "
                        : "resolved as " + resolved.status().jsonName() + ": ";
        return news + decision.verdict() + (previous == null ? "" : " (was " + previous + ")") + " for "
                + inert(event.type()) + " " + inert(event.id())
                + (amount == null ? "" : ", " + amount.toPlainString() + " " + event.currency());
    }

    private static String reason(Decision.Reason reason) {
        String description = reason.description();
        return "- " + inert(reason.rule()) + (description == null ? "" : ": " + inert(description));
    }

    private static void addRest(List<String> lines, long rest) {
        if (rest > 0) {
            lines.add("and " + rest + " more");
        }
    }
}
