package dev.weir.backtest.replay;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintWriter;

/** What a replay makes of the events, one at a time. */
interface Comparison {
    void compare(Reconciliation.Account account);

    boolean passed();

    void print(PrintWriter out);

    ObjectNode json();
}
