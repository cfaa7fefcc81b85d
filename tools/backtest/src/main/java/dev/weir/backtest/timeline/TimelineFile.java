package dev.weir.backtest.timeline;

import dev.weir.backtest.policy.PolicyFile;
import dev.weir.backtest.policy.Trial;
import dev.weir.files.text.TextFile;
import dev.weir.model.event.UserIds;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.input.MalformedInputException;
import dev.weir.policy.PolicyLimits;
import dev.weir.policy.Problem;
import dev.weir.policy.yaml.Section;
import dev.weir.policy.yaml.YamlNode;
import dev.weir.policy.yaml.YamlParser;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Reads a file of cases. */
final class TimelineFile {
    private static final int MAX_CHARACTERS = 2_000_000;
    private static final int MAX_CASES = 1_000;
    private static final Instant DEFAULT_START = Instant.parse("2027-01-04T12:00:00Z");

    private final Path file;
    private final Set<Problem> found = new LinkedHashSet<>();

    private TimelineFile(Path file) {
        this.file = file;
    }

    /** Throws {@link MalformedInputException} with every problem, each after its file and line. */
    static List<PolicyCase> read(Path file, Trial trial, UserIds userIds) {
        return new TimelineFile(file).timelines(trial, userIds);
    }

    private List<PolicyCase> timelines(Trial trial, UserIds userIds) {
        String text = TextFile.read(file, MAX_CHARACTERS);
        if (text.length() > MAX_CHARACTERS) {
            throw new MalformedInputException(file + " is longer than " + MAX_CHARACTERS + " characters");
        }
        YamlNode root = YamlParser.parse(text, this::note).orElseThrow(this::invalid);
        Section cases = Section.of(root, "a file of cases", List.of("defaults", "cases"), this::note);
        cases.require("cases");
        InputReader inputs = new InputReader(cases.node("defaults"), trial.merchantId(), userIds, this::note);
        ExpectationReader expectations = new ExpectationReader(trial.policy(), this::note);
        List<PolicyCase> timelines = new ArrayList<>();
        int room = CaseReader.MAX_INPUTS;
        for (YamlNode node : cases.items("cases", MAX_CASES)) {
            Section one = Section.of(node, "a case", List.of("name", "start", "steps"), this::note);
            one.require("name");
            one.require("steps");
            PolicyCase timeline = new CaseReader(inputs, expectations, this::note, start(one))
                    .read(Objects.requireNonNullElse(one.text("name"), ""), one, room);
            room -= timeline.inputs().size();
            timelines.add(timeline);
        }
        if (found.isEmpty() && timelines.isEmpty()) {
            cases.refuse("cases", "must not be empty");
        }
        if (!found.isEmpty()) {
            throw invalid();
        }
        return timelines;
    }

    private static Instant start(Section timeline) {
        String start = timeline.text("start");
        try {
            return start == null ? DEFAULT_START : Fields.time("start", start);
        } catch (InvalidInputException e) {
            timeline.refuse("start", e.problem());
            return DEFAULT_START;
        }
    }

    private void note(int line, String message) {
        found.add(new Problem(null, line, message));
        if (found.size() == PolicyLimits.MAX_PROBLEMS) {
            throw invalid();
        }
    }

    private MalformedInputException invalid() {
        List<Problem> byLine =
                found.stream().sorted(Comparator.comparingInt(Problem::line)).toList();
        return new MalformedInputException(file + " is not a valid file of cases\n" + PolicyFile.report(file, byLine));
    }
}
