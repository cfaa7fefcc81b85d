package dev.weir.kit.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import org.junit.jupiter.api.Test;

class AccessTest {
    interface Forgotten {
        void call();
    }

    @Allow(Role.ANALYST)
    interface Guarded {
        void inherited();

        @Allow(value = Role.SDK, keyInQuery = true)
        void beacon();

        @Open
        void signIn();
    }

    @Test
    void aMethodWithoutAnAnnotationIsClosedEvenToAnAdmin() throws Exception {
        Access access = Access.to(Forgotten.class.getMethod("call"));
        assertThat(access.open()).isFalse();
        assertThatThrownBy(() -> access.admit(Role.ADMIN)).hasMessage("no key may make this call");
    }

    @Test
    void aMethodOverridesItsClassAndAnAdminIsAlwaysAllowed() throws Exception {
        assertThat(to("inherited")).isEqualTo(new Access(false, Set.of(Role.ANALYST, Role.ADMIN), false));
        assertThat(to("beacon")).isEqualTo(new Access(false, Set.of(Role.SDK, Role.ADMIN), true));
        assertThat(to("signIn").open()).isTrue();
        assertThatThrownBy(() -> to("inherited").admit(Role.SDK)).hasMessageContaining("analyst or admin");
    }

    private static Access to(String method) throws Exception {
        return Access.to(Guarded.class.getMethod(method));
    }
}
