package dev.weir.alert.subject;

import dev.weir.alert.request.Identifier;
import dev.weir.kit.auth.Caller;
import dev.weir.ledger.erasure.Subject;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.event.UserIds;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.merchant.MerchantScope;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Names a person by one value of an entity. With a merchant, it means only what belongs to that merchant. */
public record SubjectRequest(
        @Schema(description = "userId, deviceId, visitorId, ip, cardId, email or entities.NAME")
        String field,

        @Identifier String value,
        @Identifier @Nullable String merchantId) {

    /** Throws {@link InvalidInputException}, or a 403 for a merchant outside the caller's scope. */
    Inquiry resolve(Caller caller, NormalForms forms, UserIds userIds) {
        Field entity = Field.named(field)
                .or(() -> Field.BUILT_IN.stream()
                        .filter(one -> one.jsonName().equalsIgnoreCase(field))
                        .findFirst())
                .filter(Subject::canBe)
                .orElseThrow(() -> new InvalidInputException(
                        "field",
                        "must name one person: userId, deviceId, visitorId, ip, cardId, email or entities.NAME"));
        String identity;
        try {
            identity = entity.identity(forms.of(entity, value));
        } catch (InvalidInputException e) {
            throw new InvalidInputException("value", e.problem());
        }
        if (merchantId != null) {
            caller.requireScope(merchantId);
        }
        MerchantScope scope = caller.scope().narrowedTo(merchantId);
        if (!userIds.needsMerchant(entity)) {
            return new Inquiry(new Subject(entity, identity, Subject.Where.in(scope)), scope);
        }
        if (scope.limited() && scope.only() == null) {
            throw whichMerchant();
        }
        return new Inquiry(new Subject(entity, identity, Subject.Where.at(scope.only())), caller.scope());
    }

    static InvalidInputException whichMerchant() {
        return new InvalidInputException("merchantId", "is required, as each merchant has user ids of its own");
    }
}
