package dev.weir.alert.console.session;

import dev.weir.kit.auth.Caller;
import dev.weir.kit.auth.Role;
import dev.weir.model.merchant.MerchantScope;

/** Somebody for whom the provider vouches, as their session keeps them. */
record Person(String name, Role role, MerchantScope scope) implements Caller {}
