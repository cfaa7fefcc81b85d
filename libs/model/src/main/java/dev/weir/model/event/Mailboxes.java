package dev.weir.model.event;

/** One person can give a mailbox any number of addresses. */
final class Mailboxes {
    private static final String GMAIL = "gmail.com";

    private Mailboxes() {}

    /** Takes an address in lower case. What is no address, from a foreign writer to the log, stays as it is. */
    static String of(String email) {
        int at = email.lastIndexOf('@');
        String domain = at < 1 ? null : NormalForms.asciiDomain(email.substring(at + 1));
        if (domain == null) {
            return email;
        }
        int tag = email.indexOf('+', 1);
        String name = email.substring(0, tag < 0 ? at : tag);
        if (domain.equals(GMAIL) || domain.equals("googlemail.com")) {
            String undotted = name.replace(".", "");
            return (undotted.isEmpty() || undotted.startsWith("+") ? name : undotted) + "@" + GMAIL;
        }
        return name + "@" + domain;
    }
}
