#include "app/jobs/worker_protocol.h"

#include "core/util/json.h"

#include <array>
#include <format>

namespace goeswith {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ImportJob, request)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UnpackJob, file)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PackJob, file, options)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RelinkJob, directory)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EmbedJob, backbone)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrainJob, config, name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StudyJob, options)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TuneJob, model, budgetSeconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ImageCountResult, imageCount)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrainJobResult, runId)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SurveyJobResult, tables)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StudyJobResult, tables, directory)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TuneJobResult, trials)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProgressEvent, stage, fraction)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JobError, message, failure)

namespace {

/// The type names of a variant's alternatives in the protocol, in the order of the alternatives.
template <class Variant>
struct TypeNames;

template <>
struct TypeNames<JobRequest> {
    static constexpr std::array values{"import", "sample",  "unpack", "pack",     "undo",  "redo",  "relink", "fetch",
                                       "embed",  "cluster", "survey", "backtest", "train", "study", "tune"};
};

template <>
struct TypeNames<JobResult> {
    static constexpr std::array values{"none",  "import", "fetch", "backtest", "images",
                                       "train", "survey", "study", "tune"};
};

template <>
struct TypeNames<WorkerEvent> {
    static constexpr std::array values{"progress", "point", "result", "error"};
};

template <class Value>
concept NamedVariant = requires { TypeNames<Value>::values; };

/// Encodes a variant as {"type": name, "value": alternative}, and a struct without members as null.
template <class Value>
Json encodeValue(const Value& value) {
    if constexpr (NamedVariant<Value>) {
        static_assert(TypeNames<Value>::values.size() == std::variant_size_v<Value>);
        return {{"type", TypeNames<Value>::values.at(value.index())},
                {"value", std::visit([](const auto& alternative) { return encodeValue(alternative); }, value)}};
    } else if constexpr (std::is_empty_v<Value>) {
        return nullptr;
    } else {
        return Json(value);
    }
}

/// The inverse of `encodeValue`. For a variant, it searches the alternatives from `Index` on.
template <class Value, std::size_t Index = 0>
Value decodeValue(const Json& json) {
    if constexpr (std::is_empty_v<Value>) {
        return {};
    } else if constexpr (!NamedVariant<Value>) {
        return json.get<Value>();
    } else if constexpr (Index == std::variant_size_v<Value>) {
        throw std::runtime_error(std::format("The worker protocol has no message type {}.", json.at("type").dump()));
    } else {
        if (json.at("type") == TypeNames<Value>::values[Index]) {
            return Value(std::in_place_index<Index>,
                         decodeValue<std::variant_alternative_t<Index, Value>>(json.at("value")));
        }
        return decodeValue<Value, Index + 1>(json);
    }
}

} // namespace

const char* getActionName(const JobRequest& request) {
    return TypeNames<JobRequest>::values.at(request.index());
}

std::string encodeRequest(const JobRequest& request) {
    return encodeValue(request).dump() + '\n';
}

JobRequest decodeRequest(std::string_view line) {
    return decodeValue<JobRequest>(Json::parse(line));
}

std::string encodeEvent(const WorkerEvent& event) {
    return encodeValue(event).dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::optional<WorkerEvent> decodeEvent(std::string_view line) {
    try {
        return decodeValue<WorkerEvent>(Json::parse(line));
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

} // namespace goeswith
