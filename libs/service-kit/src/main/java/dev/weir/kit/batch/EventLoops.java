package dev.weir.kit.batch;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import java.util.concurrent.Executor;

/** Ways back to the event loop of a caller. */
public final class EventLoops {
    /** Runs work on the event loop that submits it, after the tasks that are already queued. Elsewhere, at once. */
    public static final Executor END_OF_TURN = work -> current().execute(work);

    private EventLoops() {}

    /** This thread's event loop, to be used later from any thread. Without one, work runs where it is submitted. */
    public static Executor current() {
        Context context = Context.isOnEventLoopThread() ? Vertx.currentContext() : null;
        return context == null ? Runnable::run : work -> context.runOnContext(nothing -> work.run());
    }
}
