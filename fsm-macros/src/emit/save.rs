//! `#[fsm(serde)]`: describes a machine's parts to the code in `fsm-core` that saves and loads them.

use super::Emitter;
use super::timers::slots_for;
use crate::layout::Params;
use crate::report::missing_feature;
use crate::tokens::{adopt_all, located_at, nanoseconds, none, number, option, some};
use fsm_chart::chart::{Delay, Field, HistoryId, StateId, TransitionId, Trigger, unraw};
use proc_macro2::{Span, TokenStream};
use quote::quote;

impl Emitter<'_> {
    pub(super) fn save_impls(&self) -> TokenStream {
        let Some(span) = self.chart.options.serde else { return TokenStream::new() };
        let cfg = &self.cfg;
        let rt = &self.rt;
        let missing = missing_feature(span, "serde");
        let (parts, count) = self.parts_impl();
        let serialize = self.serialize_impls();
        let deserialize = self.deserialize_impls(count);
        quote!(#cfg #rt::with_serde! { { #missing } #parts #serialize #deserialize })
    }

    fn all_fields(&self) -> impl Iterator<Item = (StateId, &Field)> {
        self.chart
            .state_ids()
            .flat_map(|id| self.chart[id].fields.iter().map(move |field| (id, field)))
    }

    fn saved_name(&self, state: StateId) -> String {
        if state == StateId::ROOT { String::new() } else { unraw(&self.chart[state].name) }
    }

    fn field_key(&self, state: StateId, field: &Field) -> String {
        format!("{}.{}", self.saved_name(state), unraw(&field.name))
    }

    /// A timer is known by what is left of it without user code, so that editing that keeps saves valid.
    fn timer_key(&self, id: TransitionId) -> String {
        let transition = &self.chart[id];
        let mut key =
            format!("{}.{}", self.saved_name(transition.source), transition.trigger.keyword());
        if let Some(Delay::Literal { nanos, .. }) = transition.trigger.delay() {
            key += &format!(" {}", exact(*nanos));
        }
        key.extend(
            transition.targets.iter().enumerate().map(|(at, it)| {
                format!("{} {}", if at == 0 { " =>" } else { "," }, unraw(&it.name))
            }),
        );
        key
    }

    fn part(&self, state: StateId, key: &str, detail: &TokenStream) -> TokenStream {
        let rt = &self.rt;
        let state = option((state != StateId::ROOT).then(|| self.state(state)));
        quote!(#rt::save::Part { state: #state, key: #key, detail: #detail })
    }

    fn timer_parts(&self, state: StateId) -> Vec<TokenStream> {
        let rt = &self.rt;
        let mut keys = Vec::new();
        let mut parts = Vec::new();
        for &id in
            self.chart[state].transitions.iter().filter(|&&id| slots_for(&self.chart[id]) > 0)
        {
            let mut key = self.timer_key(id);
            let earlier = keys.iter().filter(|known| **known == key).count();
            keys.push(key.clone());
            key.extend((earlier > 0).then(|| format!(" #{}", earlier + 1)));
            let timing = match (&self.chart[id].trigger, self.chart[id].trigger.delay()) {
                (Trigger::When(_), _) => quote!(Hold),
                (_, Some(&Delay::Literal { nanos, .. })) => {
                    let nanos = nanoseconds(nanos);
                    if self.can_be_spent(id) {
                        quote!(Spendable(#nanos))
                    } else {
                        quote!(Running(#nanos))
                    }
                }
                _ => quote!(Computed),
            };
            for (slot, (key, timing)) in (self.timer_slot(id)..)
                .map(number)
                .zip([(key.clone(), timing), (key + " period", quote!(Period))])
                .take(slots_for(&self.chart[id]))
            {
                parts.push(self.part(state, &key, &quote!((#slot, #rt::save::Timing::#timing))));
            }
        }
        parts
    }

    /// The implementation, and the length of the longest list that loading must keep track of.
    fn parts_impl(&self) -> (TokenStream, usize) {
        let chart = self.chart;
        let core = self.core;
        let rt = &self.rt;
        let state_enum = &self.state_enum;
        let fields: Vec<_> = self
            .all_fields()
            .map(|(id, field)| self.part(id, &self.field_key(id, field), &quote!(())))
            .collect();
        let timers: Vec<_> = chart.state_ids().flat_map(|id| self.timer_parts(id)).collect();
        let stopwatches = chart.state_ids().flat_map(|id| {
            self.stopwatches
                .of(id)
                .map(number)
                .map(move |slot| self.part(id, &self.saved_name(id), &quote!(#slot)))
        });
        let place = self.match_states(&quote!(__state), &TokenStream::new(), &|id| {
            if self.regions.tips_under(chart, id) == [id] {
                self.store_tip(id)
            } else {
                TokenStream::new()
            }
        });
        let (recall, remember): (Vec<_>, Vec<_>) =
            chart.history_ids().map(|id| self.history_arms(id)).unzip();
        let [clocks, clocks_mut] = [quote!(&), quote!(&mut)].map(|borrow| {
            let timers = if self.timers.len > 0 { quote!(self.timers) } else { quote!([]) };
            let stopwatches = if self.stopwatches.len > 0 { quote!(self.stopwatches) } else { quote!([]) };
            quote!((#borrow self) -> (#borrow [#core::Timer], #borrow [#core::Stopwatch]) { (#borrow #timers, #borrow #stopwatches) })
        });
        let is_poisoned = if self.needs.fields { quote!(self.poisoned) } else { quote!(false) };
        let header = self.impl_header(Some(quote!(#rt::save::Parts)));
        let blank = self.blank();
        let none = none();
        let usize = quote!(::core::primitive::usize);
        let part = quote!(#rt::save::Part);
        let parts = quote! {
            #header {
                const FIELDS: &'static [#part<#state_enum>] = &[#(#fields),*];
                const TIMERS: &'static [#part<#state_enum, (#usize, #rt::save::Timing)>] = &[#(#timers),*];
                const STOPWATCHES: &'static [#part<#state_enum, #usize>] = &[#(#stopwatches),*];

                fn blank() -> Self { #blank }
                fn place(&mut self, __state: #state_enum) { #place }
                fn recall(&self, __history: #usize) -> ::core::option::Option<Self> { match __history { #(#recall)* _ => #none } }
                fn remember(&mut self, __history: #usize, __from: &Self) { match __history { #(#remember)* _ => {} } }
                fn clocks #clocks
                fn clocks_mut #clocks_mut
                fn is_poisoned(&self) -> ::core::primitive::bool { #is_poisoned }
            }
        };
        (parts, chart.states.len().max(fields.len()).max(timers.len()))
    }

    /// The arms of `recall` and `remember`.
    fn history_arms(&self, id: HistoryId) -> (TokenStream, TokenStream) {
        let rt = &self.rt;
        let index = number(id.0);
        let saved = self.history_field(id, None);
        let live = self.region_field(self.regions.of(self.chart[id].parent));
        let (inner_saved, inner_live): (Vec<_>, Vec<_>) = self
            .remembered_regions(id)
            .map(|region| (self.history_field(id, Some(region)), self.region_field(region)))
            .unzip();
        let recalled = some(&quote!(__then));
        let tip = some(&quote!(__from.#live));
        let recall = quote!(#index => {
            let mut __then = <Self as #rt::save::Parts>::blank();
            __then.#live = self.#saved?;
            #(__then.#inner_live = self.#inner_saved;)*
            #recalled
        });
        (
            recall,
            quote!(#index => { self.#saved = #tip; #(self.#inner_saved = __from.#inner_live;)* }),
        )
    }

    /// `impl Trait for Sentry`, where each saved type that is generic has this bound.
    fn bounded_header(
        &self,
        added: &Params,
        of_trait: &TokenStream,
        bound: &TokenStream,
    ) -> TokenStream {
        let types = self
            .all_fields()
            .map(|(_, field)| &field.ty)
            .chain(self.needs.defer.then_some(&self.event.ty));
        let generic = types.filter(|ty| !self.generics.mentioned_in(ty).is_empty()).map(adopt_all);
        let name = &self.name;
        let params = self.generics.of_struct.joined(added);
        let declared = params.declared();
        let applied = self.generics.of_struct.applied();
        let predicates = params.predicates();
        quote!(impl #declared #of_trait for #name #applied where #(#predicates,)* #(#generic: #bound,)*)
    }

    fn serialize_impls(&self) -> TokenStream {
        let rt = &self.rt;
        let result = quote!(::core::result::Result);
        let serde = quote!(#rt::save::serde);
        let header = |of_trait| {
            self.bounded_header(&Params::default(), &of_trait, &quote!(#serde::Serialize))
        };
        let save = header(quote!(#rt::save::Save));
        let serialize = header(quote!(#serde::Serialize));
        let entries = self.all_fields().map(|(id, field)| {
            let place = self.field_place(id, field);
            let key = self.field_key(id, field);
            let value = some(&quote!(__value));
            let write = at(field, quote!(__map.serialize_entry(#key, __value)));
            quote!(if let #value = &self.#place { #write?; })
        });
        let signature = quote!(<__S: #serde::Serializer>(&self, __serializer: __S) -> #result<__S::Ok, __S::Error>);
        let kept = self.needs.defer.then(|| {
            let save = self.at_defer(quote!(self.kept.save(__serializer)));
            quote!(fn save_kept #signature { #save })
        });
        quote! {
            #save {
                fn save_fields<__M: #serde::ser::SerializeMap>(&self, __map: &mut __M) -> #result<(), __M::Error> {
                    #(#entries)*
                    #result::Ok(())
                }
                #kept
            }
            #serialize { fn serialize #signature { #rt::save::save(self, __serializer) } }
        }
    }

    /// Places a call at the first `defer`, which is why the event must be saved.
    fn at_defer(&self, call: TokenStream) -> TokenStream {
        let defer =
            self.chart.transitions.iter().find(|it| matches!(it.trigger, Trigger::Defer(..)));
        located_at(call, defer.map_or_else(Span::call_site, |it| it.span))
    }

    fn deserialize_impls(&self, count: usize) -> TokenStream {
        let rt = &self.rt;
        let result = quote!(::core::result::Result);
        let count = number(count);
        let serde = quote!(#rt::save::serde);
        let mut de = Params::default();
        de.add(&syn::parse_quote!(<'__de>));
        let header =
            |of_trait| self.bounded_header(&de, &of_trait, &quote!(#serde::Deserialize<'__de>));
        let load = header(quote!(#rt::save::Load<'__de>));
        let deserialize = header(quote!(#serde::Deserialize<'__de>));
        let arms = self.all_fields().enumerate().map(|(index, (id, field))| {
            let index = number(index);
            let place = self.field_place(id, field);
            let read = at(field, quote!(__map.next_value()));
            let value = some(&quote!(#read?));
            quote!(#index => self.#place = #value,)
        });
        let params = quote!(<__D: #serde::Deserializer<'__de>>);
        let kept = self.needs.defer.then(|| {
            let load = self.at_defer(quote!(self.kept.load(__deserializer)));
            quote!(fn load_kept #params(&mut self, __deserializer: __D) -> #result<(), __D::Error> { #load })
        });
        quote! {
            #load {
                fn load_field<__M: #serde::de::MapAccess<'__de>>(
                    &mut self,
                    __field: ::core::primitive::usize,
                    __map: &mut __M,
                ) -> #result<(), __M::Error> {
                    match __field { #(#arms)* _ => {} }
                    #result::Ok(())
                }
                #kept
            }
            #deserialize {
                fn deserialize #params(__deserializer: __D) -> #result<Self, __D::Error> {
                    #rt::save::load::<Self, __D, #count>(__deserializer)
                }
            }
        }
    }
}

/// Places a call at a field, so that a type which cannot be saved is reported there.
fn at(field: &Field, call: TokenStream) -> TokenStream {
    located_at(call, field.name.span())
}

/// A length in the largest unit that divides it, so that `0.5s` and `500ms` are the same timer.
fn exact(nanos: u64) -> String {
    let units = [(1_000_000_000, "s"), (1_000_000, "ms"), (1_000, "us")];
    let (size, unit) = units.into_iter().find(|(size, _)| nanos % size == 0).unwrap_or((1, "ns"));
    format!("{}{unit}", nanos / size)
}
