package dev.weir.model.log;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.weir.model.event.Event;
import dev.weir.model.fingerprint.FingerprintMatch;
import dev.weir.model.json.Scalars;
import dev.weir.model.list.ListKey;
import java.util.List;
import java.util.Map;

/** A record on {@link Topic#ENRICHED}. After a crash the job writes some again, with the same content. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = Wire.KIND)
@JsonSubTypes({
    @JsonSubTypes.Type(value = JobOutput.Facts.class, name = "facts.v1"),
    @JsonSubTypes.Type(value = Conflict.class, name = Conflict.KIND),
    @JsonSubTypes.Type(value = JobOutput.Progress.class, name = "progress.v1")
})
public sealed interface JobOutput permits JobOutput.Facts, JobOutput.Progress, Conflict {

    /**
     * All that one revision is decided on, as of the event's time.
     *
     * @param policyVersion 0 if the log held no policy yet
     * @param fingerprints one for each revision so far, oldest first: a block is never lifted, and with these the
     *     evaluator needs no memory to know of one
     * @param lists every entry that matched, on any list
     * @param features by name, without the absent ones
     */
    record Facts(
            Event event,
            String contentHash,
            long timeMillis,
            long policyVersion,
            List<FingerprintMatch> fingerprints,
            List<ListKey> lists,
            Map<String, Object> features,
            Map<String, Object> profile)
            implements JobOutput {
        public Facts {
            requireNonNull(event, "event");
            requireNonNull(contentHash, "contentHash");
            requireNonNull(features, "features");
            fingerprints = List.copyOf(fingerprints);
            lists = List.copyOf(lists);
            profile = Scalars.normal(profile);
            if (fingerprints.isEmpty()) {
                throw new IllegalArgumentException("facts need a fingerprint status");
            }
        }

        public int revision() {
            return fingerprints.size();
        }
    }

    /**
     * One of the job's parallel parts has handled all input up to a time. It says so whenever that time has moved by
     * {@link #STEP_MILLIS}, so the figure trails by less than that.
     */
    record Progress(int subtask, int subtasks, long timeMillis) implements JobOutput {
        public static final long STEP_MILLIS = 20;
    }
}
