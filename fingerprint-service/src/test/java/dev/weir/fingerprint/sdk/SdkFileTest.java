package dev.weir.fingerprint.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class SdkFileTest {
    @Test
    void theScriptAndTheModuleTogetherFitFiveKilobytesGzipped() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        for (String name : new String[] {"sdk.js", "sdk.mjs"}) {
            try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
                out.write(SdkFile.load(name, "text/javascript").text().getBytes(UTF_8));
            }
        }

        assertThat(packed.size()).isLessThanOrEqualTo(5000);
    }
}
