package dev.weir.alert.webhook.format;

import dev.weir.alert.webhook.net.Answer;
import dev.weir.alert.webhook.net.Post;
import java.time.Instant;

/** How one kind of receiver is written to, and how its replies are read. */
interface Dialect {
    Post write(Letter letter, Destination destination, Instant now);

    /** Corrects what the HTTP status says by what the body says. */
    Result read(Answer.Replied reply, Result byStatus);
}
