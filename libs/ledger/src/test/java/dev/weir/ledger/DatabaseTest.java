package dev.weir.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.jdbi.v3.core.JdbiException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseTest {
    @Test
    void aUrlIsTakenAsProvidersGiveIt() {
        DatabaseUrl url = DatabaseUrl.parse("postgres://ada:p%40ss+w:ord@db_1:5433/weir?sslmode=verify-full");

        assertThat(url.jdbcUrl()).isEqualTo("jdbc:postgresql://db_1:5433/weir");
        assertThat(url.properties())
                .containsEntry("user", "ada")
                .containsEntry("password", "p@ss+w:ord")
                .containsEntry("sslmode", "verify-full");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mysql://ada:secret@db/weir",
                "postgresql://ada:secret @db/weir",
                "postgresql://ada:secret@db",
                "sqlite:"
            })
    void aWrongUrlIsRefusedWithoutBeingQuoted(String url) {
        assertThatThrownBy(() -> new Database(url))
                .hasMessageContaining(Database.URL_VARIABLE)
                .hasMessageNotContaining("secret");
    }

    @ParameterizedTest
    @EnumSource(Databases.class)
    void onlyTheDatabasesOwnFaultsMeanLater(Databases kind, @TempDir Path scratch) throws Exception {
        try (Database database = kind.create(scratch)) {
            assertThatThrownBy(() -> database.write("test", sql -> sql.execute("INSERT INTO locks VALUES ('test')")))
                    .isInstanceOf(JdbiException.class);
            assertThatThrownBy(() -> database.read(sql -> sql.execute("SELECT 1 FROM not_there_yet")))
                    .isInstanceOf(LedgerUnavailableException.class);
        }
    }
}
