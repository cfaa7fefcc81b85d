package dev.weir.job.runtime.message;

/** Between the stages, a merchant's features have a mark before their names, and travel with the installation's. */
public final class MerchantNames {
    /** No feature's name holds it, and it sorts after all that one can begin with. */
    private static final String MARK = "~";

    private MerchantNames() {}

    public static String of(String nameInPolicy) {
        return MARK + nameInPolicy;
    }

    public static boolean isMerchants(String name) {
        return name.startsWith(MARK);
    }

    public static String inPolicy(String name) {
        return name.substring(MARK.length());
    }
}
