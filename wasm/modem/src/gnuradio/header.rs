//! The header: 12 bits of length, 12 of packet number, a CRC-8 and 16 zeros.

/// The zeros carry no data, so a few errors among them need not cost the frame.
const TOLERATED_ONES: u32 = 2;

#[derive(Debug, PartialEq)]
pub struct Header {
    pub body_bytes: u16,
    pub number: u16,
}

impl Header {
    pub fn pack(&self) -> [u8; 6] {
        let [a, b, c, _] =
            (u32::from(self.body_bytes) | u32::from(self.number) << 12).to_le_bytes();
        [a, b, c, self.crc(), 0, 0]
    }

    pub fn unpack([a, b, c, crc, zeros @ ..]: [u8; 6]) -> Option<Self> {
        let fields = u32::from_le_bytes([a, b, c, 0]);
        let header = Self { body_bytes: fields as u16 & 0xfff, number: (fields >> 12) as u16 };
        let ones = u16::from_le_bytes(zeros).count_ones();
        (header.crc() == crc && ones <= TOLERATED_ONES).then_some(header)
    }

    /// It covers both fields as 16 bits each, not the 24 bits that are sent.
    fn crc(&self) -> u8 {
        let bytes = [self.body_bytes.to_le_bytes(), self.number.to_le_bytes()];
        bytes.as_flattened().iter().fold(0xff, |crc, byte| {
            (0..8).fold(crc ^ byte, |crc: u8, _| crc << 1 ^ if crc & 0x80 == 0 { 0 } else { 0x07 })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headers_pack_as_gnu_radio_packs_them() {
        assert_eq!(Header { body_bytes: 96, number: 0 }.pack(), [0x60, 0, 0, 0x84, 0, 0]);
        assert_eq!(Header { body_bytes: 100, number: 1 }.pack(), [0x64, 0x10, 0, 0xc9, 0, 0]);
    }

    #[test]
    fn any_wrong_bit_in_the_fields_is_refused() {
        let header = Header { body_bytes: 4095, number: 2049 };
        for bit in 0..32 {
            let mut bytes = header.pack();
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(Header::unpack(bytes), None);
        }
        assert_eq!(Header::unpack(header.pack()), Some(header));
    }
}
