#include "demo/catalogue.h"

#include <array>

namespace daybook::demo {

std::span<const Product> catalogue() {
  static constexpr auto products = std::to_array<Product>({
      {"2010", "Whole milk, 2 pints", "Dairy", 145},
      {"1010", "Sourdough loaf", "Bakery", 395},
      {"2040", "Free-range eggs, 6", "Dairy", 240},
      {"1030", "Butter croissant", "Bakery", 165},
      {"3010", "Bananas, 5", "Greengrocery", 120},
      {"5010", "Ground coffee, 227 g", "Drinks", 625},
      {"2020", "Salted butter, 250 g", "Dairy", 285},
      {"3020", "Vine tomatoes, 400 g", "Greengrocery", 210},
      {"2030", "Mature cheddar, 300 g", "Dairy", 475},
      {"1020", "Seeded rolls, 4", "Bakery", 220},
      {"3030", "New potatoes, 1 kg", "Greengrocery", 175},
      {"5020", "Breakfast tea, 80 bags", "Drinks", 340},
      {"6010", "Smoked mackerel, 200 g", "Counter", 450},
      {"3040", "Russet apples, 6", "Greengrocery", 260},
      {"4010", "Porridge oats, 1 kg", "Pantry", 195},
      {"6020", "Back bacon, 250 g", "Counter", 425},
      {"5030", "Cloudy apple juice, 1 l", "Drinks", 310},
      {"2050", "Crème fraîche, 200 ml", "Dairy", 155},
      {"4020", "Spaghetti, 500 g", "Pantry", 180},
      {"1040", "Saffron bun", "Bakery", 190},
      {"6030", "Dressed crab", "Counter", 895},
      {"4030", "Olive oil, 500 ml", "Pantry", 850},
      {"3050", "Lemons, 3", "Greengrocery", 105},
      {"4040", "Heather honey, 340 g", "Pantry", 695},
      {"5040", "Ginger beer, 750 ml", "Drinks", 275},
      {"4050", "Seville marmalade", "Pantry", 365},
      {"6040", "Pork pie", "Counter", 325},
      {"4060", "Sea salt flakes, 150 g", "Pantry", 290},
      {"7010", "Washing-up liquid", "Household", 215},
      {"7020", "Kindling, 3 kg", "Household", 550},
  });
  return products;
}

}  // namespace daybook::demo
