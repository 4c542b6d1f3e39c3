//! The crate's own types for every field and curve. They only carry data: arithmetic is done in bulk.
#![allow(unused_macros, reason = "features choose the fields")]

macro_rules! field {
    ($feature:literal, $field:ident, $name:literal, $words:ty $(, over $prime:ty)?) => {
        #[doc = concat!("An element of the field `", $name, "`, as the library stores it.")]
        ///
        /// The default is zero, and `==` compares the stored words.
        #[cfg(feature = $feature)]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $field($words);

        #[cfg(feature = $feature)]
        impl $field {
            /// Takes words that are in the field's stored form already. [`Plain`](crate::Plain) takes
            /// integers.
            pub const fn from_stored(words: $words) -> Self {
                Self(words)
            }

            /// Its words in the field's stored form.
            pub const fn stored(self) -> $words {
                self.0
            }
        }

        #[cfg(feature = $feature)]
        crate::element::named_field!($field, $name, $words $(, over $prime)?);
    };
}

macro_rules! curve {
    ($module:ident, $name:tt, $scalar:ty, $($group:ident $suffix:literal: $coordinate:ty),+) => {
        #[doc = concat!("The scalars and the groups of the curve `", $name, "`.")]
        #[cfg(feature = $name)]
        pub mod $module {
            field!($name, Fr, $name, $scalar);

            $(
                #[doc = concat!("The group `", $name, $suffix, "`, for [`Affine`](crate::Affine).")]
                #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
                pub enum $group {}

                // SAFETY: both names are of one curve.
                unsafe impl crate::Group for $group {
                    const NAME: &'static str = concat!($name, $suffix);
                    type Scalar = Fr;
                    type Coordinate = $coordinate;
                }
            )+
        }
    };
}

curve!(bn254, "bn254", [u64; 4], G1 "-g1": [u64; 4], G2 "-g2": [[u64; 4]; 2]);
curve!(bls12_381, "bls12-381", [u64; 4], G1 "-g1": [u64; 6], G2 "-g2": [[u64; 6]; 2]);
curve!(bls12_377, "bls12-377", [u64; 4], G1 "-g1": [u64; 6], G2 "-g2": [[u64; 6]; 2]);
curve!(bw6_761, "bw6-761", [u64; 6], G1 "-g1": [u64; 12], G2 "-g2": [u64; 12]);
curve!(grumpkin, "grumpkin", [u64; 4], G1 "-g1": [u64; 4]);
curve!(pallas, "pallas", [u64; 4], G1 "-g1": [u64; 4]);
curve!(vesta, "vesta", [u64; 4], G1 "-g1": [u64; 4]);

field!("stark252", Stark252, "stark252", [u64; 4]);
field!("goldilocks", Goldilocks, "goldilocks", u64);
field!("goldilocks", GoldilocksExt2, "goldilocks-ext2", [u64; 2], over Goldilocks);
field!("babybear", BabyBear, "babybear", u32);
field!("babybear", BabyBearExt4, "babybear-ext4", [u32; 4], over BabyBear);
field!("koalabear", KoalaBear, "koalabear", u32);
field!("koalabear", KoalaBearExt4, "koalabear-ext4", [u32; 4], over KoalaBear);
field!("mersenne31", Mersenne31, "mersenne31", u32);
field!("mersenne31", Mersenne31Ext2, "mersenne31-ext2", [u32; 2], over Mersenne31);
field!("mersenne31", Mersenne31Ext4, "mersenne31-ext4", [u32; 4], over Mersenne31);
