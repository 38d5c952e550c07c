#pragma once

// Written by coefficients.py. Polynomials have their lowest coefficient first.

namespace weft::lane {

template <class Real> struct Coefficients;

template <> struct Coefficients<float> {
  /// A sum of parts with 13, 24 bits
  static constexpr float ln2[] = {0x1.62ep-1F, 0x1.0bfbe8p-15F};
  /// A sum of parts with 13, 24 bits
  static constexpr float log10Of2[] = {0x1.344p-2F, 0x1.3509f8p-18F};
  /// A sum of parts with 24, 24 bits
  static constexpr float twoOverLn2[] = {0x1.715476p+1F, 0x1.4ae0cp-25F};
  /// A sum of parts with 24, 24, 24 bits
  static constexpr float halfPi[] = {0x1.921fb6p+0F, -0x1.777a5cp-25F, -0x1.ee59dap-50F};
  /// A sum of parts with 8, 24 bits
  static constexpr float nativePi[] = {0x1.92p+1F, 0x1.fb5444p-11F};
  /// 1 + x P(x) on [-0.347, 0.347], within 2^-28.3
  static constexpr float exp[] = {0x1p+0F,        0x1.fffffcp-2F, 0x1.555492p-3F,
                                  0x1.5558aep-5F, 0x1.123988p-7F, 0x1.6a4f72p-10F};
  /// 1 + x P(x) on [-0.5, 0.5], within 2^-28.3
  static constexpr float exp2[] = {0x1.62e43p-1F, 0x1.ebfbdcp-3F, 0x1.c6af7cp-5F,
                                   0x1.3b2dep-7F, 0x1.5f084p-10F, 0x1.416bap-13F};
  /// 1 + x P(x) on [-0.151, 0.151], within 2^-28.5
  static constexpr float exp10[] = {0x1.26bb1cp+1F, 0x1.53524ap+1F, 0x1.046f9cp+1F,
                                    0x1.2bd9fcp+0F, 0x1.156a2cp-1F, 0x1.a63f84p-3F};
  /// x + x^2 P(x) on [-0.347, 0.347], within 2^-26.1
  static constexpr float expm1[] = {0x1.fffffep-2F, 0x1.5554b4p-3F, 0x1.5556f2p-5F, 0x1.122546p-7F, 0x1.6b9c6cp-10F};
  /// x + x^3 P(x^2) on [0, 0.347], within 2^-26.2
  static constexpr float sinh[] = {0x1.5554bp-3F, 0x1.1227ap-7F};
  /// 1 + x^2 P(x^2) on [0, 0.347], within 2^-33.3
  static constexpr float cosh[] = {0x1p-1F, 0x1.5554e6p-5F, 0x1.6d4f3cp-10F};
  /// log2((1 + x) / (1 - x)) = 2x / ln 2 + x^3 P(x^2) on [0, 0.2], within 2^-35.3
  static constexpr float log2Ratio[] = {0x1.ec709cp-1F, 0x1.27786cp-1F, 0x1.a521ecp-2F, 0x1.6421dp-2F};
  /// P(x) on [0.75, 1.5], within 2^-17.4
  static constexpr float reciprocalCbrt[] = {0x1.f5d6bcp+0F,  -0x1.262ae6p+1F, 0x1.3783e8p+1F,
                                             -0x1.8f4f9ep+0F, 0x1.15f7dp-1F,   -0x1.435244p-4F};
  /// x + x^3 P(x^2) on [0, 0.79], within 2^-27.8
  static constexpr float sin[] = {-0x1.555544p-3F, 0x1.1106c6p-7F, -0x1.991c28p-13F};
  /// 1 + x^2 P(x^2) on [0, 0.79], within 2^-32.9
  static constexpr float cos[] = {-0x1p-1F, 0x1.55554ap-5F, -0x1.6c0c1ep-10F, 0x1.99e336p-16F};
  /// x P(x^2) on [0, 0.5], within 2^-25.1
  static constexpr float sinpi[] = {0x1.921fb6p+1F, -0x1.4abbfp+2F, 0x1.466f3ep+1F, -0x1.32e974p-1F, 0x1.4701dcp-4F};
  /// x + x^3 P(x^2) on [0, 0.5], within 2^-27.6
  static constexpr float asin[] = {0x1.5555c8p-3F, 0x1.330204p-4F, 0x1.747bb8p-5F, 0x1.8c3e4ep-6F, 0x1.595c64p-5F};
  /// x + x^3 P(x^2) on [0, 1], within 2^-25.8
  static constexpr float atan[] = {-0x1.5554dcp-2F, 0x1.9978ecp-3F, -0x1.230a96p-3F, 0x1.b4deep-4F,
                                   -0x1.3551a8p-4F, 0x1.61f1d4p-5F, -0x1.0c1d7cp-6F, 0x1.7eb5d6p-9F};
  /// erfc(x)^(-1/8) - 1 = x P(x) on [0, 4], within 2^-23.6
  static constexpr float erf[] = {0x1.20dd74p-3F,  0x1.6eb23ep-4F,  0x1.91ddfp-6F,    0x1.c3434p-9F,
                                  0x1.332f56p-10F, 0x1.d5aadep-12F, -0x1.65e9dep-14F, 0x1.1d0212p-15F};
  /// exp(x^2) erfc x = t (1 + (1 - t) P(t - 1/2)), t = 3 / (3 + x), on [0, 11], within 2^-22.5
  static constexpr float erfc[] = {-0x1.48b3eap+0F, -0x1.63dfa2p+0F, -0x1.34d38ep+0F, -0x1.838932p-1F,
                                   -0x1.e656b8p-3F, 0x1.8f647ep-4F,  0x1.fbbb56p-4F,  -0x1.768eeap-11F};
  /// x + x^2 P(x) on [-0.25, 0.5], within 2^-27.6
  static constexpr float log1p[] = {-0x1p-1F,       0x1.5555a4p-2F,  -0x1.00004ap-2F, 0x1.99699ep-3F, -0x1.54ed96p-3F,
                                    0x1.28807cp-3F, -0x1.0d98fep-3F, 0x1.acf4dep-4F,  -0x1.71e362p-5F};
  /// 1 + x P(x) on [-0.5, 0.5], within 2^-18.4
  static constexpr float nativeExp2[] = {0x1.62e12cp-1F, 0x1.ec037ap-3F, 0x1.c9fcbap-5F, 0x1.3a028cp-7F};
  /// log2(1 + x) = x P(x) on [-0.25, 0.5], within 2^-17.0
  static constexpr float nativeLog2[] = {0x1.715438p+0F,  -0x1.713d62p-1F, 0x1.eccc86p-2F,
                                         -0x1.7a6272p-2F, 0x1.2e3566p-2F,  -0x1.37c9e2p-3F};
  /// x + x^3 P(x^2) on [0, 1.57], within 2^-19.8
  static constexpr float nativeSin[] = {-0x1.5551p-3F, 0x1.106f7cp-7F, -0x1.84b70cp-13F};
  /// x + x^3 P(x^2) on [0, 0.79], within 2^-18.0
  static constexpr float nativeTan[] = {0x1.5523b8p-2F, 0x1.16e94ap-3F, 0x1.4fdc92p-5F, 0x1.642596p-5F};
};

template <> struct Coefficients<double> {
  /// A sum of parts with 42, 53 bits
  static constexpr double ln2[] = {0x1.62e42fefa38p-1, 0x1.ef35793c7673p-45};
  /// A sum of parts with 42, 53 bits
  static constexpr double log10Of2[] = {0x1.34413509f78p-2, 0x1.fef311f12b358p-46};
  /// A sum of parts with 53, 53 bits
  static constexpr double twoOverLn2[] = {0x1.71547652b82fep+1, 0x1.777d0ffda0d24p-55};
  /// A sum of parts with 53, 53, 53 bits
  static constexpr double halfPi[] = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54, -0x1.f1976b7ed8fbcp-110};
  /// 1 + x P(x) on [-0.347, 0.347], within 2^-57.9
  static constexpr double exp[] = {0x1p+0,
                                   0x1.000000000000ap-1,
                                   0x1.555555555550bp-3,
                                   0x1.555555555079p-5,
                                   0x1.1111111124b0dp-7,
                                   0x1.6c16c1843e9c5p-10,
                                   0x1.a01a0136d723dp-13,
                                   0x1.a01999f901229p-16,
                                   0x1.71df0f3d8a70bp-19,
                                   0x1.28ad74f57bd44p-22,
                                   0x1.ad9c05d4ac2c7p-26};
  /// 1 + x P(x) on [-0.5, 0.5], within 2^-57.8
  static constexpr double exp2[] = {0x1.62e42fefa39efp-1,  0x1.ebfbdff82c59dp-3,  0x1.c6b08d704a0e2p-5,
                                    0x1.3b2ab6fba105fp-7,  0x1.5d87fe78b1434p-10, 0x1.4309130c3c206p-13,
                                    0x1.ffcbfc02d801ep-17, 0x1.62bfcd672a42dp-20, 0x1.b525fbc89709cp-24,
                                    0x1.e6125171c4d0fp-28, 0x1.e8262e8645849p-32};
  /// 1 + x P(x) on [-0.151, 0.151], within 2^-57.7
  static constexpr double exp10[] = {0x1.26bb1bbb55516p+1,  0x1.53524c73cea6fp+1, 0x1.0470591de2b7bp+1,
                                     0x1.2bd7609fd6662p+0,  0x1.1429ffd210eedp-1, 0x1.a7ed709c9832dp-3,
                                     0x1.16e4df1a5ac17p-4,  0x1.41166655272d6p-6, 0x1.4899623517d0ep-8,
                                     0x1.2f6bfce61e3b5p-10, 0x1.f85d904ad8e84p-13};
  /// x + x^2 P(x) on [-0.347, 0.347], within 2^-55.6
  static constexpr double expm1[] = {0x1.0000000000005p-1,  0x1.555555555554ep-3,  0x1.5555555552258p-5,
                                     0x1.11111111150d7p-7,  0x1.6c16c17ed0227p-10, 0x1.a01a018624e12p-13,
                                     0x1.a019a7b3eaf34p-16, 0x1.71de6864f3eccp-19, 0x1.28a1917a0cb73p-22,
                                     0x1.ae9641787aa98p-26};
  /// x + x^3 P(x^2) on [0, 0.347], within 2^-61.7
  static constexpr double sinh[] = {0x1.5555555555559p-3, 0x1.111111110f624p-7, 0x1.a01a01b0250a1p-13,
                                    0x1.71ddf79e22507p-19, 0x1.af601c58e6799p-26};
  /// 1 + x^2 P(x^2) on [0, 0.347], within 2^-58.0
  static constexpr double cosh[] = {0x1.000000000000bp-1, 0x1.555555555024bp-5, 0x1.6c16c18546255p-10,
                                    0x1.a0199775efeccp-16, 0x1.28af913ea8af5p-22};
  /// log2((1 + x) / (1 - x)) = 2x / ln 2 + x^3 P(x^2) on [0, 0.2], within 2^-66.8
  static constexpr double log2Ratio[] = {0x1.ec709dc3a03fep-1, 0x1.2776c50ef9a29p-1, 0x1.a61762a7f1ce1p-2,
                                         0x1.484b13b172722p-2, 0x1.0c9a90bc5ef57p-2, 0x1.c68abe2142dd1p-3,
                                         0x1.8a7ab6e6663a7p-3, 0x1.527f6bc3d1602p-3, 0x1.8a07774b814a7p-3};
  /// P(x) on [0.75, 1.5], within 2^-17.4
  static constexpr double reciprocalCbrt[] = {0x1.f5d6bbf7a9125p+0,  -0x1.262ae5b90ebf3p+1, 0x1.3783e693ccf24p+1,
                                              -0x1.8f4f996d23cc7p+0, 0x1.15f7cae4ac7aep-1,  -0x1.43523dbb71afap-4};
  /// x + x^3 P(x^2) on [0, 0.79], within 2^-57.8
  static constexpr double sin[] = {-0x1.5555555555547p-3, 0x1.111111110f595p-7,   -0x1.a01a019bb4439p-13,
                                   0x1.71de352630e9p-19,  -0x1.ae5e25f286bcep-26, 0x1.5d803d780ebecp-33};
  /// 1 + x^2 P(x^2) on [0, 0.79], within 2^-63.8
  static constexpr double cos[] = {-0x1p-1,
                                   0x1.555555555554ap-5,
                                   -0x1.6c16c16c14df7p-10,
                                   0x1.a01a019c5abd6p-16,
                                   -0x1.27e4f7cbccaedp-22,
                                   0x1.1ee9c2176ffe2p-29,
                                   -0x1.8f99255642026p-37};
  /// x P(x^2) on [0, 0.5], within 2^-54.5
  static constexpr double sinpi[] = {0x1.921fb54442d18p+1,  -0x1.4abbce625be0fp+2,  0x1.466bc67757ff5p+1,
                                     -0x1.32d2cce4ddc22p-1, 0x1.507833e748ea6p-4,   -0x1.e306fb758ea51p-8,
                                     0x1.e8db7510e676dp-12, -0x1.6bda2e1a0d93ap-16, 0x1.2ac022f4555b6p-21};
  /// x + x^3 P(x^2) on [0, 0.5], within 2^-55.9
  static constexpr double asin[] = {0x1.555555555539p-3,  0x1.333333336e82ep-4,  0x1.6db6db427833p-5,
                                    0x1.f1c72c39dfc5fp-6, 0x1.6e89f4269a8f8p-6,  0x1.1c6be3598944ep-6,
                                    0x1.c6fd9cd7d4328p-7, 0x1.8ec4009a495e1p-7,  0x1.abc60c026ffd6p-8,
                                    0x1.3ffb5b72902d8p-6, -0x1.09de1d6f0f485p-6, 0x1.0571520e03361p-5};
  /// x + x^3 P(x^2) on [0, 1], within 2^-55.0
  static constexpr double atan[] = {
      -0x1.555555555544cp-2,  0x1.999999998411ap-3,  -0x1.2492491fa2463p-3, 0x1.c71c709e27116p-4,
      -0x1.745d0231f4137p-4,  0x1.3b12b2f3a0e6dp-4,  -0x1.11089d5711f2ap-4, 0x1.e1781ae3c767ap-5,
      -0x1.ad32c975b3951p-5,  0x1.7ee42511f6761p-5,  -0x1.4f45902899951p-5, 0x1.1716a1b20f4e8p-5,
      -0x1.a728cbb5e7d55p-6,  0x1.162e774b93308p-6,  -0x1.2cfadfe45dc58p-7, 0x1.f97480c57e6acp-9,
      -0x1.313021aec5fbap-10, 0x1.d3c5ff8c94225p-13, -0x1.53ef1f02e930ap-16};
  /// erfc(x)^(-1/8) - 1 = x P(x) on [0, 6], within 2^-53.1
  static constexpr double erf[] = {0x1.20dd750429b6dp-3,   0x1.6eb167b8302a6p-4,   0x1.9209b30f67218p-6,
                                   0x1.bd065ad20c869p-9,   0x1.4d2ccc2998df2p-10,  0x1.688162f6d65bap-12,
                                   -0x1.e37a1b1a1fa68p-16, 0x1.12b91d7052cb3p-16,  0x1.b9c930afa6ed9p-18,
                                   -0x1.beb12c71f4df9p-19, 0x1.468d9b9dfe5a2p-21,  0x1.8d8b8442c54bp-22,
                                   -0x1.623bdc0270a89p-22, 0x1.3a75068b14bfep-23,  -0x1.7f5e9afbb804cp-25,
                                   0x1.5839343c44aebp-27,  -0x1.c9aa7feb75753p-30, 0x1.b80d716956f93p-33,
                                   -0x1.20fabb553d1c8p-36, 0x1.ce62ebf4bb754p-41,  -0x1.4ff25be3f6c16p-46};
  /// exp(x^2) erfc x = t (1 + (1 - t) P(t - 1/2)), t = 3 / (3 + x), on [0, 28], within 2^-52.8
  static constexpr double erfc[] = {-0x1.48b3ec16eb16ap+0, -0x1.63dfa8c60f5dcp+0,  -0x1.34d16fd9a1161p+0,
                                    -0x1.837d66b834637p-1, -0x1.e8cb85318c0ep-3,   0x1.8504ffb02baefp-4,
                                    0x1.1b13b2c01ee87p-3,  0x1.1f4e17f154932p-6,   -0x1.df499f2cc909ep-5,
                                    -0x1.714c44e83d4b2p-6, 0x1.d07669b12392dp-6,   0x1.f1ebf583a33b2p-7,
                                    -0x1.1bb9a5826eccdp-6, -0x1.1dcf326069fb1p-7,  0x1.a262070413524p-7,
                                    0x1.0124dda7ca122p-8,  -0x1.47d36b709ffa5p-7,  -0x1.7764544a38945p-11,
                                    0x1.bf482807bf7a7p-8,  -0x1.d3be6f352257bp-12, -0x1.64472495105b1p-9};
  /// log((1 + x) / (1 - x)) = 2x + x^3 P(x^2) on [0, 0.2], within 2^-55.9
  static constexpr double logRatio[] = {0x1.5555555555773p-1, 0x1.99999998f16e8p-2, 0x1.249249b1b5221p-2,
                                        0x1.c71c01a434189p-3, 0x1.7474d9485559ep-3, 0x1.38538743b1c35p-3,
                                        0x1.3ab9215fddfdfp-3};
};

} // namespace weft::lane
