package dev.weir.alert.subject;

import dev.weir.alert.reference.lists.Listed;
import dev.weir.alert.reference.profile.StoredProfile;
import dev.weir.ledger.erasure.ErasureRecord;
import dev.weir.ledger.erasure.Subject;
import dev.weir.ledger.index.Place;
import dev.weir.model.log.Input;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What Weir holds of one person.
 *
 * @param events each payment after its outcomes, so an erasure that is cut short leaves no outcome behind
 * @param olderEvents labelled payments that have left the ledger, and that the labels topic still has
 * @param own the subject itself, and each other value in these events that no other event has; each with its spellings
 * @param shared the values in these events that other events have too. Those events, profiles and entries are not theirs.
 */
record Holdings(
        List<Place> events,
        List<Input.Labelled> olderEvents,
        int comments,
        Map<Subject, Set<String>> own,
        List<Subject> shared,
        List<StoredProfile> profiles,
        List<Listed> listEntries) {

    int eventCount() {
        return events.size() + olderEvents.size();
    }

    /** Of both kinds of events. */
    Set<Place> places() {
        Set<Place> places = new HashSet<>(events);
        olderEvents.forEach(label -> places.add(Place.of(label.event().key(), label.time())));
        return places;
    }

    ErasureRecord.Counts counts(boolean lists) {
        int entries = listEntries.size();
        return new ErasureRecord.Counts(
                eventCount(), comments, profiles.size(), lists ? entries : 0, lists ? 0 : entries);
    }
}
