//! The whole evaluation in real numbers: how it learns from a batch, and how it is saved and rounded.

use super::adam::Parameters;
use super::examples::Example;
use super::linear::Linear;
use super::network::RealNetwork;
use crate::anytime::learnt::models::Model;
use crate::anytime::learnt::offsets::Classes;
use crate::anytime::learnt::weights::{FRACTION_BITS, Weights, round};
use crate::platform::Kernel;
use crate::puzzle::{Random, Size};

/// The lead in value at which one position is `e` times as likely to be the good one.
const TEMPERATURE: f32 = 1.5;
/// What 1 is among the linear part's whole numbers.
const SCALE: f32 = (1 << FRACTION_BITS) as f32;

pub(super) struct Learner {
    frame: Size,
    linear: Linear,
    network: Option<RealNetwork>,
    /// Until this is set, the network is left out.
    pub uses_network: bool,
}

/// The rates of one step of Adam.
#[derive(Clone, Copy)]
pub(super) struct Rates {
    pub linear: f32,
    pub network: f32,
}

impl Learner {
    pub fn new(model: &Model, random: &mut Random) -> Self {
        let frame = model.frame();
        let network = model.has_network.then(|| RealNetwork::new(frame, random));
        Self { frame, linear: Linear::new(frame, model.metric), network, uses_network: false }
    }

    /// The good board's value less the other's.
    #[inline(always)]
    pub fn lead(&mut self, example: Example) -> f32 {
        match &mut self.network {
            Some(network) if self.uses_network => self.linear.forward(example) + network.forward(example),
            _ => self.linear.forward(example),
        }
    }

    /// One step on a batch. Returns its mean loss, which is `softplus(lead / TEMPERATURE)`.
    pub fn learn_from(&mut self, examples: &[Example], rates: Rates) -> f32 {
        Kernel::chosen().run(
            #[inline(always)]
            || {
                let mut loss = 0.0;
                for &example in examples {
                    let odds = (self.lead(example) / TEMPERATURE).min(30.0).exp();
                    loss += odds.ln_1p();
                    let slope = odds / (1.0 + odds) / TEMPERATURE;
                    self.linear.backward(slope);
                    if let Some(network) = self.network.as_mut().filter(|_| self.uses_network) {
                        network.backward(slope);
                    }
                }
                self.linear.parameters.descend(rates.linear);
                if let Some(network) = self.network.as_mut().filter(|_| self.uses_network) {
                    network.descend(rates.network);
                }
                loss / examples.len() as f32
            },
        )
    }

    /// Takes up weights for the same model.
    pub fn adopt(&mut self, weights: &Weights) {
        let whole = weights.pairs.iter().chain(&weights.near_blank);
        self.linear.parameters.values = whole.map(|&weight| f32::from(weight) / SCALE).collect();
        self.network.iter_mut().for_each(|network| network.adopt(&weights.network));
    }

    pub fn rounded(&self) -> Weights {
        let mut pairs: Vec<i16> = self.linear.parameters.values.iter().map(|w| round(w * SCALE)).collect();
        let near_blank = pairs.split_off(pairs.len() / 2);
        let network = self.network.as_ref().filter(|_| self.uses_network).map(RealNetwork::rounded).unwrap_or_default();
        Weights { frame: self.frame, classes: Classes::new(self.frame), pairs, near_blank, network }
    }

    pub fn parameters(&mut self) -> Vec<&mut Parameters> {
        let mut all = vec![&mut self.linear.parameters];
        if let Some(RealNetwork { inputs, biases, outputs, .. }) = &mut self.network {
            all.extend([&mut inputs.parameters, &mut biases.parameters, &mut outputs.parameters]);
        }
        all
    }

    pub fn save(&mut self) -> Vec<u8> {
        self.parameters().iter().flat_map(|part| &part.values).flat_map(|value| value.to_le_bytes()).collect()
    }

    /// Takes up what `save` gave, and says whether it fits.
    pub fn restore(&mut self, saved: &[u8]) -> bool {
        let values: Vec<&mut f32> = self.parameters().into_iter().flat_map(|part| &mut part.values).collect();
        if saved.len() != size_of::<f32>() * values.len() {
            return false;
        }
        values.into_iter().zip(saved.as_chunks().0).for_each(|(value, &bytes)| *value = f32::from_le_bytes(bytes));
        self.network.iter_mut().for_each(RealNetwork::compose);
        true
    }
}
