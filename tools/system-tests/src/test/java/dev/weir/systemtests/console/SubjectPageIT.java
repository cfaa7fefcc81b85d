package dev.weir.systemtests.console;

import static dev.weir.systemtests.fixture.Api.fresh;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Page;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SubjectPageIT {
    @RegisterExtension
    final ConsoleUser user = ConsoleUser.signedIn("admin", Api.NO_RULES);

    @Test
    void anAdminSeesWhatIsHeldDownloadsItAndErasesIt(Page page) throws IOException {
        Api api = Stack.shared().api();
        String person = fresh("<b>ada");
        String card = fresh("card");
        api.profile(person, "tier", "gold");
        api.pay("cardId", card);
        String id = api.pay("userId", person, "cardId", card).path("id").asText();
        api.enlist("block", "userId", person);

        user.open("/entity?field=userId&value=" + ConsoleUser.encoded(person));
        user.submit("#subject button");
        user.sees("#own", person);
        user.sees("#shared", card);
        user.screenshots("subject");
        Download download = page.waitForDownload(() -> page.click("a[download]"));
        assertThat(Files.readString(download.path())).contains(id, "gold");

        page.check("[name=sure]");
        user.submit("#erase button");
        user.sees("main", "Erased 1 event, 0 comments, 1 profile and 0 list entries; 1 list entry kept.");
        assertThat(api.latest(id).path("erased").asBoolean()).isTrue();
        user.open("/decision?type=transaction&id=" + id);
        user.sees("#erased", "erased");
        user.screenshots("erased");
    }
}
