package dev.weir.alert.review;

import jakarta.enterprise.context.RequestScoped;
import java.util.List;

/** What a request has waited for. A page reads several times, and each wait would cost the ledger a transaction. */
@RequestScoped
class FirstWait {
    private volatile List<String> awaited = List.of();

    /** Unless the request has waited for the followers with these names. */
    void run(List<String> followers, Runnable wait) {
        if (!awaited.containsAll(followers)) {
            wait.run();
            awaited = followers;
        }
    }
}
