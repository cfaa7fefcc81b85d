package dev.weir.kit;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.kafka.KafkaSettings;
import dev.weir.kit.keys.Secrets;
import dev.weir.model.event.CardHasher;
import dev.weir.model.event.NormalForms;
import dev.weir.model.json.Json;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Clock;

/** Makes the plain Java libraries injectable. */
@Singleton
class SharedBeans {
    @Produces
    @Singleton
    ObjectMapper json() {
        return Json.MAPPER;
    }

    @Produces
    @Singleton
    Clock clock() {
        return Clock.systemUTC();
    }

    @Produces
    @Singleton
    KafkaSettings kafka() {
        return new KafkaSettings(System.getenv());
    }

    @Produces
    @Singleton
    CardHasher cardHasher(Secrets secrets) {
        return new CardHasher(secrets.cardHashKey());
    }

    @Produces
    @Singleton
    NormalForms normalForms(CardHasher cards) {
        return new NormalForms(cards);
    }
}
