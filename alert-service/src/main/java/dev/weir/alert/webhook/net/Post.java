package dev.weir.alert.webhook.net;

import java.util.Map;

/** One request with a JSON body. */
public record Post(TargetUrl url, Map<String, String> headers, String body) {}
