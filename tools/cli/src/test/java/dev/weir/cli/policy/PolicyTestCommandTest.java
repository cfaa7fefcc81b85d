package dev.weir.cli.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.Weir;
import dev.weir.policy.DefaultPolicy;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PolicyTestCommandTest {
    private static final Path PROJECT = Path.of("..", "..");

    @TempDir
    Path folder;

    private final StringWriter said = new StringWriter();

    private int test(String policy, String cases, String... options) throws IOException {
        Stream<String> args = Stream.of(
                "policy",
                "test",
                Files.writeString(folder.resolve("policy.yaml"), policy).toString(),
                Files.writeString(folder.resolve("cases.yaml"), cases).toString());
        return Weir.run(
                new PrintWriter(said),
                new PrintWriter(said),
                Stream.concat(args, Stream.of(options)).toArray(String[]::new));
    }

    @Test
    void aMerchantsPolicyRunsOnItsOwnEventsListsAndProfiles() throws IOException {
        Path installations = Files.writeString(folder.resolve("installation.yaml"), """
                lists: [block]
                features: {n: {fn: count, by: cardId, within: 1h}, visits: {fn: count, by: userId, within: 1h}}
                rules:
                  - {id: twice, when: features.n >= 4, then: block}
                  - {id: listed, when: lists.block, actions: [call]}
                  - {id: regular, when: features.visits > 1, actions: [greet]}
                """);

        int exit =
                test("""
                lists: [block]
                features: {n: {fn: count, by: cardId, within: 1h}}
                rules:
                  - {id: twice, when: features.n >= 2, then: review, score: 7}
                  - {id: listed, when: lists.block, then: block}
                  - {id: vip, when: profile.vip == true, score: -1}
                """, """
                defaults: {amount: 1, currency: EUR}
                cases:
                  - name: features
                    steps:
                      - {repeat: 2, transaction: {cardId: c, merchantId: other}, expect: {verdict: allow, rules: []}}
                      - {transaction: {cardId: c}, expect: {verdict: allow, features: {n: 1}}}
                      - {transaction: {cardId: c}, expect: {verdict: block, rules: [twice], score: 7}}
                  - name: lists
                    steps:
                      - {list: {list: block, field: cardId, value: ours}}
                      - {list: {list: block, field: cardId, value: all, merchantId: null}}
                      - {transaction: {cardId: ours}, expect: {verdict: block, rules: [listed], actions: [call]}}
                      - {transaction: {cardId: ours, merchantId: other}, expect: {verdict: allow, actions: []}}
                      - {transaction: {cardId: all}, expect: {verdict: allow, actions: [call]}}
                  - name: users
                    steps:
                      - {profile: {userId: '1001', merchantId: other, profile: {vip: true}}}
                      - {transaction: {userId: '1001', merchantId: other}}
                      - {transaction: {userId: '1001'}, expect: {skipped: [vip, twice], actions: []}}
                      - {profile: {userId: '1001', profile: {vip: true}}}
                      - {transaction: {userId: '1001'}, expect: {rules: [vip], actions: [greet]}}
                  - name: nothing is left behind
                    steps:
                      - {transaction: {userId: '1001', cardId: ours}, expect: {rules: [], skipped: [vip]}}
                """, "--merchant=shop", "--user-ids=per-merchant", "--installation-policy=" + installations);

        assertThat(said.toString()).contains("4 passed, 0 failed");
        assertThat(exit).isZero();
    }

    @Test
    void aBrakeTripsWithinItsCaseAndAFailureSaysSo() throws IOException {
        int exit = test("""
                rules:
                  - {id: runaway, when: 'true', then: block, brake: {above: 50%, within: 1m, atLeast: 3}}
                  - {id: nobody, when: 'true', actions: [call], rollout: {percent: 0}}
                """, """
                defaults: {amount: 1, currency: EUR}
                cases:
                  - name: trips
                    steps:
                      - {repeat: 2, transaction: {deviceId: d}, expect: {verdict: block, shadow: [nobody], actions: []}}
                      - {transaction: {deviceId: d}, expect: {verdict: block, braked: [runaway]}}
                      - {transaction: {}, expect: {verdict: allow, shadow: [runaway, nobody]}}
                  - name: too slow to trip
                    steps:
                      - {repeat: 5, every: 1m, transaction: {}, expect: {verdict: block, braked: []}}
                  - name: wrong
                    steps:
                      - {repeat: 4, transaction: {}, expect: block}
                """);

        assertThat(said.toString())
                .contains("2 passed, 1 failed", "FAIL  wrong", "a brake has tripped: rule runaway fired on 3 of 3")
                .contains("nobody is true, outside its rollout");
        assertThat(exit).isEqualTo(1);
    }

    @Test
    void theExampleCoversEveryRuleOfTheDefaultPolicy() throws IOException {
        int exit = test(DefaultPolicy.text(), Files.readString(PROJECT.resolve("examples/default-policy-cases.yaml")));
        assertThat(said.toString()).contains(" passed, 0 failed").doesNotContain("fired in no checked decision");
        assertThat(exit).isZero();
    }

    @Test
    void theManualsExampleFailsAsItShows() throws IOException {
        String page = Files.readString(PROJECT.resolve("docs/guides/policy-tests.md"));
        List<String> blocks = Pattern.compile("(?s)```(?:yaml|text)\n(.*?)```")
                .matcher(page)
                .results()
                .map(block -> block.group(1))
                .toList();
        assertThat(test(blocks.get(0), blocks.get(1))).isEqualTo(1);
        assertThat(said.toString().replace(folder + "/", "")).isEqualTo(blocks.get(2));
    }

    @Test
    void casesLeaveNothingBehindAndKeepTheirOwnTime() throws IOException {
        int exit = test("""
                lists: [watch]
                features:
                  recent: {fn: last, n: 5, by: userId, within: 31d}
                rules:
                  - {id: listed, when: lists.watch, score: 1}
                  - {id: gold, when: profile.tier == "gold", score: 1}
                  - {id: seen, when: has(fingerprint.riskScore), score: 1}
                  - {id: abroad, when: event.geo.country == "NO", score: 1, shadow: true}
                  - {id: dated, when: 'event.time < timestamp("1969-01-01T00:00:00Z")', score: 1}
                  - {id: again, when: 'event.time - features.recent[0].time == duration("1s")', score: 1}
                  - {id: broken, when: 1 / event.amount > 5, score: 1}
                """, """
                defaults: {amount: 1, currency: EUR, userId: u, deviceId: d}
                cases:
                  - name: leaves things behind
                    steps:
                      - list: {list: watch, field: userId, value: u}
                      - list: {list: watch, field: ip, value: 192.0.2.0/24}
                      - profile: {userId: u, profile: {tier: gold}}
                      - fingerprint: {deviceId: d}
                      - {transaction: {id: a}, expect: {rules: [listed, gold, seen], skipped: [abroad, again]}}
                      - unlist: {list: watch, field: userId, value: u}
                      - {transaction: {}, expect: {rules: [gold, seen]}}
                  - name: finds none of them
                    start: 1968-06-01T00:00:00Z
                    steps:
                      - {transaction: {id: a, ip: 192.0.2.1}, expect: {rules: [dated], features: {recent: 0}}}
                      - {transaction: {geo: {country: NO}}, expect: {rules: [dated, again], shadow: [abroad]}}
                  - name: reviewed for the wrong reason
                    steps: [{transaction: {amount: 0}, expect: review}]
                """);
        assertThat(said.toString())
                .contains("FAIL  reviewed for", "rule broken failed: division by zero", "2 passed, 1 failed");
        assertThat(exit).isEqualTo(1);
    }

    @Test
    void outcomesAndResolutionsLabelPaymentsWithinTheirOwnCase() throws IOException {
        int exit = test("""
                lists: [drops]
                features:
                  frauds: {fn: count, label: fraud, by: entities.shipTo, within: 180d}
                  at_drop: {fn: listed, list: drops, field: entities.shipTo}
                  km: {expr: 'distanceKm(0, 0, event.geo.latitude, event.geo.longitude)'}
                rules: []
                """, """
                defaults: {amount: 1, currency: EUR, entities: {shipTo: flat}}
                cases:
                  - name: labels come and go
                    steps:
                      - {transaction: {id: a}, expect: {label: fraud, features: {at_drop: false, km: null}}}
                      - {after: 90d, event: {type: chargeback, transactionId: a}, expect: {linked: true}}
                      - {transaction: {id: b}, expect: {features: {frauds: 1}}}
                      - resolve: {id: a, status: legitimate}
                      - {transaction: {}, expect: {label: unknown, features: {frauds: 0}}}
                      - resolve: {id: a, status: open}
                      - label: {id: b, as: fraud}
                      - list: {list: drops, field: value, value: flat}
                      - {transaction: {}, expect: {features: {frauds: 2, at_drop: true}}}
                  - name: none is left
                    steps:
                      - {event: {type: chargeback, transactionId: b}, expect: {linked: false}}
                      - transaction: {geo: {latitude: 0, longitude: 1}}
                        expect: {features: {frauds: 0, at_drop: false, km: {min: 111, max: 112}}}
                  - name: out of bounds
                    steps: [{transaction: {}, expect: {label: fraud, features: {frauds: {min: 1}}}}]
                """);
        assertThat(said.toString())
                .contains("label: expected fraud, actual unknown", "frauds: expected at least 1, actual 0")
                .contains("2 passed, 1 failed");
        assertThat(exit).isEqualTo(1);
    }

    @Test
    void aBrokenPolicyOrFileOfCasesIsBadInput() throws IOException {
        assertThat(test("rules: [{id: a}]", "cases: []")).isEqualTo(2);
        assertThat(test("rules: []", "cases: []")).isEqualTo(2);
        assertThat(said.toString()).contains("policy.yaml:1: rule a: when is required", "cases must not be empty");
    }
}
