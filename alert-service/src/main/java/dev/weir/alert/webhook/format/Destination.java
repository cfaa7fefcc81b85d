package dev.weir.alert.webhook.format;

import dev.weir.alert.webhook.net.TargetUrl;
import java.util.List;

/** An endpoint's URL and its valid secrets, newest first, in the clear. */
public record Destination(TargetUrl url, List<String> secrets) {
    @Override
    public String toString() {
        return url.origin();
    }
}
