// Runs a kernel with reductions, as one nd-range kernel.
//
// Each work-item accumulates privately. Each work-group then combines its
// work-items and stores a partial result, and the work-group that finishes last
// combines those. The result does not depend on thread scheduling.
#pragma once

#include <sycl/atomic_ref.hpp>
#include <sycl/handler.hpp>
#include <sycl/reducer.hpp>

#include <algorithm>
#include <tuple>

namespace sycl::detail {

/// `Variables` is a pointer to `Count` values, or an accessor of one.
template <typename T, typename Op, bool HasIdentity, int Dimensions,
          std::size_t Count, typename Variables>
struct reduction_variable {
  using sum = accumulator<T, HasIdentity>;

  /// One work-item's accumulators.
  struct share {
    explicit share(const reduction_variable &owner) : owner(owner) {
      for (sum &element : sums)
        ::new (&element) sum(owner.identity);
    }

    /// Not a member: an object that points into itself stays in memory.
    auto user_view() {
      return builder::make<reducer<T, Op, Dimensions, HasIdentity>>(
          +sums, &owner.op, &owner.identity);
    }

    void store_partials(std::size_t group_index, bool is_leader) {
      for (std::size_t i = 0; i < Count; ++i) {
        sums[i].template reduce<GroupScope::WorkGroup>(owner.op);
        if (is_leader)
          ::new (owner.partials + group_index * Count + i) sum(sums[i]);
      }
    }

    const reduction_variable &owner;
    // In a union, because `T` need not have a default constructor.
    union {
      sum sums[Count];
    };
  };

  reduction_variable with_partials(handler &cgh, std::size_t groups) const {
    void *memory = handler_access::temporary(cgh, groups * Count * sizeof(sum),
                                             alignof(sum));
    return {variables, op, identity, overwrite, static_cast<sum *>(memory)};
  }

  template <typename Group> void store_totals(const Group &last) const {
    T *results;
    if constexpr (std::is_pointer_v<Variables>)
      results = variables;
    else
      results = variables.get_pointer();
    for (std::size_t i = 0; i < Count; ++i) {
      sum total = overwrite || !last.leader() ? identity : sum(results[i]);
      for (std::size_t g = last.get_local_linear_id();
           g < last.get_group_linear_range();
           g += last.get_local_linear_range())
        if (const sum &partial = partials[g * Count + i]; !partial.empty())
          total.add(partial.value(), op);
      total.template reduce<GroupScope::WorkGroup>(op);
      if (last.leader())
        results[i] = total.value();
    }
  }

  Variables variables;
  Op op;
  /// Empty if the operation has none.
  sum identity;
  bool overwrite;
  sum *partials = nullptr;
};

template <typename Kernel, typename Item, typename... Reducers>
void call_with_reducers(const Kernel &kernel, Item item,
                        Reducers &...reducers) {
  if constexpr (accepts<Kernel, Item &, Reducers &...>(0))
    kernel(item, reducers...);
  else
    kernel(item, reducers..., make_kernel_handler());
}

/// Spreads a range over a few work-groups. The sub-groups take turns at runs of
/// consecutive ids, a vector at a time, so that memory is read in order and
/// only the end of a row is masked.
template <int Dimensions> struct range_plan {
  nd_range<1> launch_space(handler &cgh) {
    const bool is_gpu = handler_access::device_of(cgh).is_gpu();
    // Every supported sub-group size divides it.
    const std::size_t group_size = is_gpu ? 256 : 64;
    // On a CPU, more even out work-items of unequal cost.
    const std::size_t groups_per_compute_unit = is_gpu ? 4 : 8;
    const std::size_t groups = std::clamp<std::size_t>(
        extent.size() / group_size, 1,
        handler_access::compute_units(cgh) * groups_per_compute_unit);
    const std::size_t items = groups * group_size;
    // A CPU thread streams best through one long run. A GPU's memory is
    // quickest when all the sub-groups read near each other.
    vectors_per_run = (extent.size() + items - 1) / items;
    if (is_gpu)
      vectors_per_run = std::min<std::size_t>(vectors_per_run, 16);
    return {items, group_size};
  }

  // The user's kernel cannot see sub-groups, so its default size is automatic.
  template <typename Kernel, typename... Reducers>
  [[clang::annotate("lanewise:any_sub_group_size")]]
  void run(nd_item<1> self, const Kernel &kernel,
           Reducers &&...reducers) const {
    const sub_group lanes = self.get_sub_group();
    const std::size_t width = lanes.get_max_local_range()[0];
    const std::size_t lane = lanes.get_local_linear_id();
    const std::size_t group_size = self.get_local_range(0);
    const std::size_t length = vectors_per_run * width;
    const std::size_t stride =
        vectors_per_run * self.get_group_range(0) * group_size;
    const std::size_t own =
        self.get_group(0) * (group_size / width) + lanes.get_group_linear_id();

    constexpr int last = Dimensions - 1;
    for (std::size_t first = own * length; first < extent.size();
         first += stride) {
      const std::size_t end = std::min(first + length, extent.size());
      for (std::size_t next = first; next < end;) {
        const id<Dimensions> start = detail::delinearize(next, extent);
        const std::size_t count =
            std::min(end - next, extent[last] - start[last]);
        const auto visit = [&](std::size_t offset) {
          id<Dimensions> index = start;
          index[last] += offset;
          detail::call_with_reducers(
              kernel,
              builder::make<item<Dimensions>>(index, extent, id<Dimensions>()),
              reducers...);
        };
        const std::size_t vectors = count / width;
        for (std::size_t v = 0; v < vectors; ++v)
          visit(v * width + lane);
        if (vectors * width + lane < count)
          visit(vectors * width + lane);
        next += count;
      }
    }
  }

  range<Dimensions> extent;
  /// Set by `launch_space`.
  std::size_t vectors_per_run = 0;
};

/// Runs the user's nd-range. An empty one still needs a work-group, to store
/// the identities.
template <int Dimensions> struct nd_range_plan {
  nd_range<Dimensions> launch_space(handler &) const {
    const range<Dimensions> local = space.get_local_range();
    if (space.get_global_range().size() != 0)
      return space;
    const range<Dimensions> one_group = local + (local < 1);
    return {one_group, one_group};
  }

  template <typename Kernel, typename... Reducers>
  void run(nd_item<Dimensions> self, const Kernel &kernel,
           Reducers &&...reducers) const {
    if (space.get_global_range().size() != 0)
      detail::call_with_reducers(kernel, self, reducers...);
  }

  nd_range<Dimensions> space;
};

template <int Dimensions>
range_plan<Dimensions> plan_for(const range<Dimensions> &extent) {
  return {extent};
}
template <int Dimensions>
nd_range_plan<Dimensions> plan_for(const nd_range<Dimensions> &space) {
  return {space};
}

template <typename Item, typename Plan, typename Kernel, typename... Shares>
void run_reductions(Item self, const Plan &plan, const Kernel &kernel,
                    std::size_t &finished_groups, Shares &&...shares) {
  plan.run(self, kernel, shares.user_view()...);

  const auto own = self.get_group();
  (shares.store_partials(own.get_group_linear_id(), own.leader()), ...);
  const atomic_ref<std::size_t, memory_order::acq_rel, memory_scope::device>
      finished(finished_groups);
  const bool is_last =
      own.leader() && ++finished == own.get_group_linear_range();
  if (__lanewise_any(GroupScope::WorkGroup, is_last))
    (shares.owner.store_totals(own), ...);
}

template <typename Name, int Dimensions, typename Props, typename Plan,
          typename Kernel, typename... Reductions>
void launch_plan(handler &cgh, const nd_range<Dimensions> &space,
                 const Props &props, const Plan &plan, const Kernel &kernel,
                 const Reductions &...reductions) {
  auto *finished_groups = static_cast<std::size_t *>(handler_access::temporary(
      cgh, sizeof(std::size_t), alignof(std::size_t)));
  handler_access::zero(cgh, finished_groups, sizeof(std::size_t));
  handler_access::launch<Name, Kernel>(
      cgh, space, props, [=](nd_item<Dimensions> self) {
        detail::run_reductions(self, plan, kernel, *finished_groups,
                               typename Reductions::share(reductions)...);
      });
}

template <typename Name, typename Range, typename Props, typename Arguments,
          std::size_t... I>
void launch_arguments(handler &cgh, const Range &extent, const Props &props,
                      const Arguments &arguments, std::index_sequence<I...>) {
  auto plan = detail::plan_for(extent);
  const auto space = plan.launch_space(cgh);
  // The launch rejects a work-group of size 0.
  const std::size_t groups =
      space.get_global_range().size() /
      std::max<std::size_t>(space.get_local_range().size(), 1);
  detail::launch_plan<Name>(
      cgh, space, props, plan, std::get<sizeof...(I)>(arguments),
      std::get<I>(arguments).with_partials(cgh, groups)...);
}

/// `rest` is the reductions, then the kernel.
template <typename Name, typename Range, typename Props, typename... Rest>
void launch_with_reductions(handler &cgh, const Range &extent,
                            const Props &props, Rest &&...rest) {
  detail::launch_arguments<Name>(
      cgh, extent, props, std::tie(rest...),
      std::make_index_sequence<sizeof...(Rest) - 1>());
}

} // namespace sycl::detail
