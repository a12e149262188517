#include "fano/core/field.hpp"

#include <gtest/gtest.h>

#include <set>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/error.hpp"

namespace fano::test {
namespace {

using Digits = std::vector<std::uint64_t>;

Digits digits_of(const Field& field, Field::Element element) {
  Digits digits(field.degree());
  for (auto& digit : digits)
    digit = std::exchange(element, element / field.characteristic()) % field.characteristic();
  return digits;
}

// Horner's rule on polynomials, with no tables.
Digits schoolbook_product(const Field& field, const Digits& left, const Digits& right) {
  const std::uint64_t p = field.characteristic();
  Digits product(field.degree(), 0);
  for (std::size_t i = left.size(); i-- > 0;) {
    const std::uint64_t top = product.back();
    for (std::size_t j = product.size(); j-- > 0;) {
      product[j] =
          ((j > 0 ? product[j - 1] : 0) + (p - top) * field.polynomial()[j] + left[i] * right[j]) %
          p;
    }
  }
  return product;
}

void expect_axioms(const Field& f, Field::Element a, Field::Element b, Field::Element c) {
  const bool hold = f.add(a, b) == f.add(b, a) && f.multiply(a, b) == f.multiply(b, a) &&
                    f.add(f.add(a, b), c) == f.add(a, f.add(b, c)) &&
                    f.multiply(f.multiply(a, b), c) == f.multiply(a, f.multiply(b, c)) &&
                    f.multiply(a, f.add(b, c)) == f.add(f.multiply(a, b), f.multiply(a, c)) &&
                    f.add(a, 0) == a && f.multiply(a, 1) == a && f.add(a, f.negate(a)) == 0 &&
                    f.add(f.subtract(a, b), b) == a &&
                    (b == 0 || f.multiply(f.divide(a, b), b) == a) && f.power(a, f.order()) == a;
  ASSERT_TRUE(hold) << "GF(" << f.order() << "): " << a << ", " << b << ", " << c;
  Digits sum = digits_of(f, a);
  for (std::size_t i = 0; i < sum.size(); ++i)
    sum[i] = (sum[i] + digits_of(f, b)[i]) % f.characteristic();
  ASSERT_EQ(digits_of(f, f.add(a, b)), sum);
  ASSERT_EQ(digits_of(f, f.multiply(a, b)),
            schoolbook_product(f, digits_of(f, a), digits_of(f, b)));
}

TEST(Field, AxiomsHoldEverywhereInSmallFields) {
  for (const std::uint32_t q : {2, 3, 4, 5, 7, 8, 9, 16, 25, 27}) {
    const Field field(q);
    for (std::uint32_t i = 0; i < q * q * q; ++i) expect_axioms(field, i % q, i / q % q, i / q / q);
  }
}

TEST(Field, AxiomsHoldAtRandomInEveryExtensionAndSomePrimeFields) {
  detail::Random random(1);
  int extensions = 0;
  for (std::uint32_t q = 2; q <= Field::max_order; ++q) {
    const auto shape = detail::as_prime_power(q);
    if (!shape || (shape->exponent == 1 && q > 300 && q < 65500 && random.below(50) > 0)) continue;
    extensions += shape->exponent > 1 ? 1 : 0;
    const Field field(q);
    const auto any = [&] { return static_cast<Field::Element>(random.below(q)); };
    for (int round = 0; round < 40; ++round) expect_axioms(field, any(), any(), any());
  }
  EXPECT_EQ(extensions, 93);
}

// From Frank Luebeck's table of Conway polynomials.
TEST(Field, PolynomialsAreConways) {
  using Coefficients = std::vector<std::uint32_t>;
  EXPECT_EQ(Field(7).polynomial(), (Coefficients{4, 1}));
  EXPECT_EQ(Field(9).polynomial(), (Coefficients{2, 2, 1}));
  EXPECT_EQ(Field(64).polynomial(), (Coefficients{1, 1, 0, 1, 1, 0, 1}));
  EXPECT_EQ(Field(256).polynomial(), (Coefficients{1, 0, 1, 1, 1, 0, 0, 0, 1}));
  EXPECT_EQ(Field(625).polynomial(), (Coefficients{2, 4, 4, 0, 1}));
  EXPECT_EQ(Field(59049).polynomial(), (Coefficients{2, 1, 0, 0, 2, 2, 2, 0, 0, 0, 1}));
  EXPECT_EQ(Field(65536).polynomial(),
            (Coefficients{1, 0, 1, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}));
}

TEST(Field, GeneratorReachesEveryUnit) {
  const Field field(343);
  std::set<Field::Element> powers;
  for (std::uint64_t exponent = 0; exponent < 342; ++exponent)
    powers.insert(field.power(field.generator(), exponent));
  EXPECT_EQ(powers.size(), 342U);
}

TEST(Field, RefusesWhatIsNoField) {
  for (const std::uint64_t order : {0ULL, 1ULL, 6ULL, 65537ULL, (1ULL << 32) + 2})
    EXPECT_THROW(Field{order}, Error);
  EXPECT_THROW(static_cast<void>(Field(4).inverse(0)), Error);
}

}  // namespace
}  // namespace fano::test
