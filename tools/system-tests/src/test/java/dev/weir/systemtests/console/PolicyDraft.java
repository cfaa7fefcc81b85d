package dev.weir.systemtests.console;

import com.microsoft.playwright.Page;

/** The policy editor of a page, as its user works it. */
final class PolicyDraft {
    private PolicyDraft() {}

    /** Selects all and pastes the text over it. */
    static void write(Page page, String text) {
        page.click(".CodeMirror");
        page.keyboard().press("Control+a");
        page.keyboard().insertText(text);
        page.waitForFunction("text => document.getElementById('draft').value === text", text);
    }

    /** For a draft about which Apply asks first. */
    static void applyAnyway(ConsoleUser user) {
        user.page().click("[name=apply]");
        user.submit("[name=consent]");
    }
}
