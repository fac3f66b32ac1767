#pragma once

#include <array>
#include <span>
#include <typeinfo>

#include "engine/protocol/wire.h"

namespace daybook {

// What a type looks like as JSON, for /openapi.json. It is constant data, so that an operation
// costs next to no code for being described.
struct Shape {
  enum class Kind {
    any,
    boolean,
    integer,
    number,
    text,
    amount,
    date,
    instant,
    duration,
    choice,
    optional,
    list,
    object,
  };
  // A function, since a type may contain itself.
  using Of = const Shape& (*)();
  struct Member {
    std::string_view name;
    Of shape = nullptr;
  };

  Kind kind = Kind::any;
  // Of an optional or a list.
  Of element = nullptr;
  // Of an object, or the names of a choice.
  std::span<const Member> members;
  const std::type_info* type = nullptr;
};

template <class T>
const Shape& shapeOf();

template <class Struct, template <class...> class List, class... Described>
constexpr std::array<Shape::Member, sizeof...(Described)> memberShapes(List<Described...> /*all*/) {
  if constexpr (std::is_enum_v<Struct>) {
    return {Shape::Member{publicName(Described::name)}...};
  } else {
    return {Shape::Member{
        publicName(Described::name),
        &shapeOf<std::remove_cvref_t<decltype(std::declval<Struct>().*Described::pointer)>>}...};
  }
}

template <class T>
constexpr Shape::Kind scalarKind() {  // NOLINT(*-cognitive-complexity): it is a table
  using enum Shape::Kind;
  return std::same_as<T, bool>                         ? boolean
         : std::integral<T> || protocol::Identifier<T> ? integer
         : std::floating_point<T>                      ? number
         : std::same_as<T, std::string>                ? text
         : std::same_as<T, protocol::Amount>           ? amount
         : std::same_as<T, Date>                       ? date
         : std::same_as<T, Instant>                    ? instant
         : std::same_as<T, Duration>                   ? duration
                                                       : any;
}

template <class T>
const Shape& shapeOf() {
  namespace describe = boost::describe;
  if constexpr (protocol::is_optional<T> || protocol::is_vector<T>) {
    static constexpr Shape shape{protocol::is_vector<T> ? Shape::Kind::list : Shape::Kind::optional,
                                 &shapeOf<typename T::value_type>};
    return shape;
  } else if constexpr (describe::has_describe_enumerators<T>::value) {
    static constexpr auto names = memberShapes<T>(describe::describe_enumerators<T>());
    static constexpr Shape shape{Shape::Kind::choice, nullptr, names, &typeid(T)};
    return shape;
  } else if constexpr (describe::has_describe_members<T>::value) {
    static constexpr auto members = memberShapes<T>(
        describe::describe_members<T, describe::mod_public | describe::mod_inherited>());
    static constexpr Shape shape{Shape::Kind::object, nullptr, members, &typeid(T)};
    return shape;
  } else {
    static constexpr Shape shape{scalarKind<T>()};
    return shape;
  }
}

// What an operation takes and gives. Beside its route, it may declare
//
//   static constexpr std::string_view media_type   if it answers with something other than JSON,
//                                                  which it passes to Exchange::answer as it is;
//   static constexpr std::size_t body_bytes        the largest body that it takes. Without one, an
//                                                  operation that is open to all takes 16 KiB.
struct Signature {
  Shape::Of request = nullptr;
  Shape::Of response = nullptr;
  bool raw_body = false;
  std::string_view media_type = "application/json";
  std::optional<std::size_t> body_bytes;
};

template <class Operation>
consteval Signature signatureOf() {
  Signature signature{&shapeOf<Operation>, &shapeOf<typename Operation::Response>,
                      protocol::HasRawBody<Operation>};
  if constexpr (requires { Operation::media_type; }) {
    signature.media_type = Operation::media_type;
  }
  if constexpr (requires { Operation::body_bytes; }) {
    signature.body_bytes = Operation::body_bytes;
  }
  return signature;
}

}  // namespace daybook
