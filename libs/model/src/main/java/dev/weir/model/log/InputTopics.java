package dev.weir.model.log;

/** The topic of each input. */
public final class InputTopics {
    private InputTopics() {}

    /** Ticks have no topic of their own: they go to all of {@link Topic#INPUTS}. */
    public static Topic topicOf(Input input) {
        if (input instanceof Input.EventPosted || input instanceof Input.PastEventImported) {
            return Topic.EVENTS;
        }
        return input instanceof Input.FingerprintPosted ? Topic.FINGERPRINTS : Topic.REFERENCE;
    }
}
