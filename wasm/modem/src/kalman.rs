//! Follows a quantity that drifts at a nearly steady rate.

pub struct Kalman {
    pub value: f64,
    /// Per symbol.
    pub rate: f64,
    value_variance: f64,
    covariance: f64,
    rate_variance: f64,
    /// The variances that each symbol adds to the value and to the rate.
    wander: (f64, f64),
}

impl Kalman {
    pub fn new(value_variance: f64, rate_variance: f64, wander: (f64, f64)) -> Self {
        Self { value: 0.0, rate: 0.0, value_variance, covariance: 0.0, rate_variance, wander }
    }

    pub fn advance(&mut self) {
        self.value += self.rate;
        self.value_variance += 2.0 * self.covariance + self.rate_variance + self.wander.0;
        self.covariance += self.rate_variance;
        self.rate_variance += self.wander.1;
    }

    /// Gives up its certainty if `error` is too large for noise, as when an oscillator settles.
    pub fn doubt(&mut self, error: f64, variance: f64) {
        const SIGMAS: f64 = 5.0;
        if error * error > SIGMAS * SIGMAS * (self.value_variance + variance) {
            self.value_variance += error * error;
            self.covariance += 0.5 * error * error;
            self.rate_variance += 0.5 * error * error;
        }
    }

    /// Takes a measured `error` of the value, and returns how far the value moved.
    pub fn correct(&mut self, error: f64, variance: f64) -> f64 {
        let total = self.value_variance + variance;
        let (value_gain, rate_gain) = (self.value_variance / total, self.covariance / total);
        self.value += value_gain * error;
        self.rate += rate_gain * error;
        self.rate_variance -= rate_gain * self.covariance;
        self.covariance *= variance / total;
        self.value_variance *= variance / total;
        value_gain * error
    }
}
