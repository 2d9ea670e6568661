use crate::algebra::Complex;

/// One oscillator of the memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pole {
    pub frequency: f64,
    pub damping_ratio: f64,
}

impl Pole {
    /// What P and Q are multiplied by at this frequency.
    pub fn responses(self, frequency: f64) -> [Complex; 2] {
        let (own, rate) = (self.frequency, Complex::i() * frequency);
        let of_p = rate / (rate * (rate + 2.0 * self.damping_ratio * own) + own * own);
        [of_p, of_p * rate]
    }

    /// The P and the Q whose responses have a size of 1 at its own frequency.
    pub fn units(self) -> [f64; 2] {
        [2.0 * self.damping_ratio * self.frequency, 2.0 * self.damping_ratio]
    }

    /// The responses of those.
    pub fn peaked(self, frequency: f64) -> [Complex; 2] {
        let ([of_p, of_q], [p, q]) = (self.responses(frequency), self.units());
        [of_p * p, of_q * q]
    }
}
