package dev.weir.index.ledger;

import dev.weir.ledger.Database;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Connects a service to the ledger. */
@Singleton
class LedgerBeans {
    @Produces
    @Singleton
    Database database() {
        String url = System.getenv(Database.URL_VARIABLE);
        if (url == null || url.isBlank()) {
            throw new IllegalStateException(
                    "set " + Database.URL_VARIABLE + " to postgresql://user:password@host:port/database");
        }
        return new Database(url);
    }

    void close(@Disposes Database database) {
        database.close();
    }
}
