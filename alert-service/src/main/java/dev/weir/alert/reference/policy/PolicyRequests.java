package dev.weir.alert.reference.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.UrlEscapers;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.input.MalformedInputException;
import jakarta.ws.rs.core.Response;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** The parts of HTTP that all calls about a policy share. */
public final class PolicyRequests {
    public static final String YAML = "application/yaml";

    static final String LIVE = "It is live";
    static final String PREPARING = "Its new features are still being built, and it goes live by itself after that";

    /** A proxy that compresses replies makes their tags weak, and people leave the quotes out. */
    private static final Pattern TAG = Pattern.compile("(?:W/)?\"?([0-9]{1,18})\"?");

    private PolicyRequests() {}

    public static String text(byte[] body) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(body)).toString();
        } catch (CharacterCodingException e) {
            throw new MalformedInputException("the policy must be in UTF-8");
        }
    }

    /** The location stays relative, so that it is right behind any proxy. */
    static Response replyTo(PolicyEditor.Outcome outcome) {
        if (outcome instanceof Preparation preparation) {
            String merchantId = preparation.merchantId();
            String owner = merchantId == null
                    ? ""
                    : "/merchants/" + UrlEscapers.urlPathSegmentEscaper().escape(merchantId);
            return Response.accepted(preparation)
                    .header("Location", "/v1" + owner + "/policy/preparation?id=" + preparation.id())
                    .build();
        }
        return tagged(outcome, ((PolicyEditor.Applied) outcome).version()).toResponse();
    }

    static <T> RestResponse<T> tagged(T reply, long version) {
        return RestResponse.ResponseBuilder.ok(reply)
                .header("ETag", "\"" + version + "\"")
                .build();
    }

    static @Nullable Long ifVersion(@Nullable String ifMatch) {
        if (ifMatch == null || ifMatch.strip().equals("*")) {
            return null;
        }
        Matcher tag = TAG.matcher(ifMatch.strip());
        if (!tag.matches()) {
            throw new InvalidInputException("If-Match", "must be one ETag of the policy, such as \"3\"");
        }
        return Long.valueOf(tag.group(1));
    }

    public static long version(String text) {
        if (!text.matches("[0-9]{1,18}")) {
            throw new InvalidInputException("version", "must be a whole number");
        }
        return Long.parseLong(text);
    }
}
