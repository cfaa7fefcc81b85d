package dev.weir.systemtests.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;

/** The metrics that the alert rules, the dashboard and the runbook rely on. */
public final class Monitoring {
    private Monitoring() {}

    /** Those whose start matches the pattern and that have no sample in the scrape. */
    public static Set<String> missingFrom(String scrape, String prefix) {
        Set<String> used = Project.distinct(
                "\\b(" + prefix + "\\w+)", Project.text("deploy/monitoring", "docs/operations/runbook.md"));
        assertThat(used).isNotEmpty();
        used.removeAll(Project.distinct("(?m)^(\\w+)", scrape));
        return used;
    }
}
