package dev.weir.backtest.timeline;

import static java.util.Objects.requireNonNull;

import dev.weir.backtest.log.Linking;
import dev.weir.backtest.log.Row;
import dev.weir.backtest.log.SortedRows;
import dev.weir.backtest.policy.Trial;
import dev.weir.job.launch.BoundedJob;
import dev.weir.model.event.Label;
import dev.weir.model.log.Input;
import dev.weir.model.log.JobOutput.Facts;
import dev.weir.model.log.JoinSettings;
import dev.weir.model.log.Logged;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongFunction;

/** Runs a file of cases against a policy. */
public final class PolicyTests {
    private static final long FIRST_START_MILLIS = Duration.ofDays(1).toMillis();
    /** Longer than a device's last fingerprint is known. */
    private static final Duration BEYOND_SPAN = Duration.ofDays(32);

    private PolicyTests() {}

    /** Prints the results, and tells whether every case passed. */
    public static boolean run(Trial trial, Path casesFile, JoinSettings settings, PrintWriter out) {
        List<PolicyCase> timelines = TimelineFile.read(casesFile, trial, settings.userIds());
        TestReport report = new TestReport(trial, casesFile, out);
        play(trial, timelines, settings).forEach(report::add);
        return report.finish();
    }

    /** Plays the timelines through the production operators. */
    private static Collection<CaseSegment> play(Trial trial, List<PolicyCase> timelines, JoinSettings settings) {
        List<Logged> log = new ArrayList<>();
        log.add(new Logged(1, 0, 0, new Input.SettingsChanged(settings)));
        trial.submissions(trial.policy().features()).forEach(policy -> log.add(new Logged(1, 0, log.size(), policy)));
        NavigableMap<Long, CaseSegment> segments = new TreeMap<>();
        long nextMillis = FIRST_START_MILLIS;
        for (PolicyCase timeline : timelines) {
            CaseSegment segment = new CaseSegment(timeline, nextMillis, trial.start());
            segments.put(nextMillis, segment);
            segment.appendTo(log);
            nextMillis = segment.endMillis()
                    + settings.spans().labels().plus(BEYOND_SPAN).toMillis();
        }
        LongFunction<CaseSegment> segmentAt =
                millis -> requireNonNull(segments.floorEntry(millis)).getValue();
        List<Logged> whole = linked(log, settings, segmentAt);
        whole.add(new Logged(nextMillis, 0, log.size(), Input.Tick.PLAIN));
        BoundedJob.run(whole.iterator(), output -> {
            if (output instanceof Facts facts) {
                segmentAt.apply(facts.timeMillis()).accept(facts);
            }
        });
        return segments.values();
    }

    /** Gives the outcomes their payments, and the cases their final labels. */
    private static List<Logged> linked(List<Logged> log, JoinSettings settings, LongFunction<CaseSegment> segmentAt) {
        List<Logged> whole = new ArrayList<>();
        try (SortedRows rows = new SortedRows();
                SortedRows linked = new SortedRows()) {
            log.forEach(logged -> rows.add(Row.unlabelled(logged)));
            Linking.link(rows, settings, Set.of(), linked, () -> {});
            linked.inOrder().forEachRemaining(row -> {
                whole.add(row.logged());
                if (row.label() != Label.UNKNOWN && row.input() instanceof Input.EventPosted posted) {
                    segmentAt.apply(row.timeMillis()).labelled(posted.event().key(), row.label());
                }
            });
        }
        return whole;
    }
}
