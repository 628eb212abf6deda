// Runs each backbone architecture, at a reduced width, on seeded random weights and compares it with a stored output.
#include "core/models/registry/torch_module.h"
#include "core/util/json.h"
#include "core/util/random.h"

#include <QTest>

#include <cmath>
#include <format>
#include <numeric>

namespace goeswith {
namespace {

/// Two attention heads of 64 dimensions.
constexpr int hiddenSize = 128;
constexpr int layerCount = 12;

/// The maximum relative L2 error in float32, where processors differ only in the order of summation.
constexpr double float32Tolerance = 1e-4;
/// The maximum relative L2 error in int8 or bfloat16.
constexpr double reducedPrecisionTolerance = 0.05;

/// Builds a safetensors file of uniform random tensors, independently of the product's writer.
class RandomWeights {
public:
    /// Adds a tensor with values in [`mean` - `radius`, `mean` + `radius`), seeded by its name.
    void addTensor(const std::string& name, const std::vector<int>& shape, float radius, float mean = 0) {
        Random random(computeStableHash(name));
        std::vector<float> values(countElements(shape));
        std::ranges::generate(values, [&] { return random.nextFloatInRange(mean - radius, mean + radius); });
        const std::size_t begin = data_.size();
        data_.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float));
        header_[name] = {{"dtype", "F32"}, {"shape", shape}, {"data_offsets", {begin, data_.size()}}};
    }

    /// Adds a weight tensor that preserves the variance of its input. `shape` starts with the output size.
    void addWeight(const std::string& name, const std::vector<int>& shape) {
        addTensor(name, shape,
                  std::sqrt(3.0F * static_cast<float>(shape[0]) / static_cast<float>(countElements(shape))));
    }

    void addLinear(const std::string& name, const std::vector<int>& shape) {
        addWeight(name + ".weight", shape);
        addTensor(name + ".bias", {shape[0]}, 0.1F);
    }

    void addNorm(const std::string& name, int size = hiddenSize) {
        addTensor(name + ".weight", {size}, 0.3F, 1);
        addTensor(name + ".bias", {size}, 0.1F);
    }

    void addMlp(const std::string& name) {
        addLinear(name + ".fc1", {2 * hiddenSize, hiddenSize});
        addLinear(name + ".fc2", {hiddenSize, 2 * hiddenSize});
    }

    void addConvolutionWithBatchNorm(const std::string& name, const std::string& normName, int outputChannels,
                                     int inputChannels, int kernelSize) {
        addWeight(name + ".weight", {outputChannels, inputChannels, kernelSize, kernelSize});
        addNorm(normName, outputChannels);
        addTensor(normName + ".running_mean", {outputChannels}, 0.1F);
        addTensor(normName + ".running_var", {outputChannels}, 0.3F, 1);
    }

    std::string serialize() const {
        const std::string header = header_.dump();
        const std::uint64_t headerSize = header.size();
        return std::string(reinterpret_cast<const char*>(&headerSize), sizeof headerSize) + header + data_;
    }

private:
    static int countElements(const std::vector<int>& shape) {
        return std::reduce(shape.begin(), shape.end(), 1, std::multiplies{});
    }

    Json header_ = Json::object();
    std::string data_;
};

std::string makeDinov2Weights() {
    RandomWeights weights;
    weights.addLinear("embeddings.patch_embeddings.projection", {hiddenSize, 3, 14, 14});
    weights.addTensor("embeddings.position_embeddings", {1, 37 * 37 + 1, hiddenSize}, 1);
    weights.addTensor("embeddings.cls_token", {1, 1, hiddenSize}, 1);
    for (int index = 0; index < layerCount; ++index) {
        const std::string layer = std::format("encoder.layer.{}.", index);
        for (const char* projection : {"attention.query", "attention.key", "attention.value", "output.dense"}) {
            weights.addLinear(layer + "attention." + projection, {hiddenSize, hiddenSize});
        }
        weights.addNorm(layer + "norm1");
        weights.addNorm(layer + "norm2");
        weights.addMlp(layer + "mlp");
        weights.addTensor(layer + "layer_scale1.lambda1", {hiddenSize}, 0.2F, 0.4F);
        weights.addTensor(layer + "layer_scale2.lambda1", {hiddenSize}, 0.2F, 0.4F);
    }
    weights.addNorm("layernorm");
    return weights.serialize();
}

std::string makeResNetWeights() {
    RandomWeights weights;
    int inputChannels = 16;
    weights.addConvolutionWithBatchNorm("conv1", "bn1", inputChannels, 3, 7);
    for (int stage = 1; stage <= 4; ++stage) {
        const int channels = 8 * stage;
        for (int index = 0; index < (stage == 3 ? 3 : 2); ++index) {
            const std::string block = std::format("layer{}.{}.", stage, index);
            weights.addConvolutionWithBatchNorm(block + "conv1", block + "bn1", channels, inputChannels, 1);
            weights.addConvolutionWithBatchNorm(block + "conv2", block + "bn2", channels, channels, 3);
            weights.addConvolutionWithBatchNorm(block + "conv3", block + "bn3", 4 * channels, channels, 1);
            if (index == 0) {
                weights.addConvolutionWithBatchNorm(block + "downsample.0", block + "downsample.1", 4 * channels,
                                                    inputChannels, 1);
            }
            inputChannels = 4 * channels;
        }
    }
    return weights.serialize();
}

void addSiglipEncoder(RandomWeights& weights, const std::string& prefix) {
    for (int index = 0; index < layerCount; ++index) {
        const std::string layer = std::format("{}encoder.layers.{}.", prefix, index);
        for (const char* projection : {"q_proj", "k_proj", "v_proj", "out_proj"}) {
            weights.addLinear(layer + "self_attn." + projection, {hiddenSize, hiddenSize});
        }
        weights.addNorm(layer + "layer_norm1");
        weights.addNorm(layer + "layer_norm2");
        weights.addMlp(layer + "mlp");
    }
}

std::string makeSiglipImageWeights() {
    RandomWeights weights;
    weights.addLinear("vision_model.embeddings.patch_embedding", {hiddenSize, 3, 16, 16});
    weights.addTensor("vision_model.embeddings.position_embedding.weight", {14 * 14, hiddenSize}, 1);
    addSiglipEncoder(weights, "vision_model.");
    weights.addNorm("vision_model.post_layernorm");
    weights.addTensor("vision_model.head.probe", {1, 1, hiddenSize}, 2);
    weights.addWeight("vision_model.head.attention.in_proj_weight", {3 * hiddenSize, hiddenSize});
    weights.addTensor("vision_model.head.attention.in_proj_bias", {3 * hiddenSize}, 0.1F);
    weights.addLinear("vision_model.head.attention.out_proj", {hiddenSize, hiddenSize});
    weights.addNorm("vision_model.head.layernorm");
    weights.addMlp("vision_model.head.mlp");
    return weights.serialize();
}

constexpr std::array vocabularyPieces{"<unk>", "<s>", "</s>", "▁red", "▁blue", "▁wool", "▁scarf", "▁boot", "s"};

std::string makeSiglipTextWeights() {
    RandomWeights weights;
    weights.addTensor("text_model.embeddings.token_embedding.weight",
                      {static_cast<int>(vocabularyPieces.size()), hiddenSize}, 2);
    weights.addTensor("text_model.embeddings.position_embedding.weight", {8, hiddenSize}, 1);
    addSiglipEncoder(weights, "text_model.");
    weights.addNorm("text_model.final_layer_norm");
    weights.addLinear("text_model.head", {hiddenSize, hiddenSize});
    return weights.serialize();
}

/// Encodes `vocabularyPieces` as a SentencePiece ModelProto in the protobuf wire format.
std::string makeVocabulary() {
    const auto encodeField1 = [](const std::string& value) {
        return std::string{'\x0a', static_cast<char>(value.size())} + value;
    };
    constexpr char typeTag = '\x18';
    constexpr char normalType = 1;
    constexpr char unknownType = 2;
    constexpr char controlType = 3;
    std::string bytes;
    for (const std::string piece : vocabularyPieces) {
        const char specialType = piece == "<unk>" ? unknownType : controlType;
        bytes += encodeField1(encodeField1(piece) + typeTag + (piece.starts_with('<') ? specialType : normalType));
    }
    return bytes;
}

/// Creates an image of 4 x 4 random colored blocks with per-pixel noise.
Image makeImage(int width, int height) {
    Image image{.width = width, .height = height, .pixels = {}};
    Random noise(width);
    for (int index = 0; index < width * height * 3; ++index) {
        const int block = index / 3 % width * 4 / width + 4 * (index / 3 / width * 4 / height);
        image.pixels.push_back(static_cast<std::uint8_t>(Random(100 * width + 3 * block + index % 3).nextIndex(216) +
                                                         noise.nextIndex(40)));
    }
    return image;
}

constexpr std::size_t sketchSizePerRow = 8;

/// Projects each row onto fixed random unit vectors, so that a few stored numbers depend on every output value.
std::vector<double> computeSketch(const Matrix& embeddings) {
    std::vector<double> sketch;
    Random random(1);
    for (std::size_t index = 0; index < embeddings.getRowCount() * sketchSizePerRow; ++index) {
        double sum = 0;
        for (const float value : embeddings.getRow(index / sketchSizePerRow)) {
            sum += random.nextBernoulli(0.5F) ? value : -value;
        }
        sketch.push_back(sum / std::sqrt(static_cast<double>(embeddings.getColumnCount())));
    }
    return sketch;
}

void verifySketch(const Matrix& embeddings, const QList<double>& expected, double tolerance) {
    const std::vector<double> actual = computeSketch(embeddings);
    QVERIFY2(std::ssize(actual) == expected.size(), std::format("{::.6f}", actual).c_str());
    double squaredError = 0;
    double squaredNorm = 0;
    for (qsizetype index = 0; index < expected.size(); ++index) {
        squaredError += std::pow(actual[index] - expected[index], 2);
        squaredNorm += std::pow(expected[index], 2);
    }
    const double error = std::sqrt(squaredError / squaredNorm);
    QVERIFY2(error < tolerance, std::format("relative error {} for the sketch {::.6f}", error, actual).c_str());
}

} // namespace

class BackbonesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void imageEncoderMatchesStoredOutput_data() {
        QTest::addColumn<QByteArray>("backboneName");
        QTest::addColumn<QByteArray>("weights");
        QTest::addColumn<int>("embeddingSize");
        QTest::addColumn<QList<double>>("expected");
        QTest::newRow("DINOv2") << QByteArray("dinov2-small") << QByteArray::fromStdString(makeDinov2Weights())
                                << 2 * hiddenSize
                                << QList<double>{-0.359688, -1.140594, 1.313196, 1.407726, 0.407550, 1.435214,
                                                 -0.652223, 1.680673,  0.061266, 0.849594, 0.058405, 1.332531,
                                                 -0.555398, -0.606001, 1.152871, -0.798769};
        QTest::newRow("ResNet") << QByteArray("resnet-50") << QByteArray::fromStdString(makeResNetWeights()) << 128
                                << QList<double>{-0.487283, -0.096867, -0.714823, -1.088924, 0.916390, -0.076876,
                                                 -1.509090, 0.964734,  1.710768,  0.971471,  0.470369, 0.242870,
                                                 -0.517565, 0.031436,  -0.219338, -0.847523};
        QTest::newRow("SigLIP") << QByteArray("siglip") << QByteArray::fromStdString(makeSiglipImageWeights())
                                << hiddenSize
                                << QList<double>{-1.284334, -0.232767, -0.659386, -0.180942, 1.334175,  1.574268,
                                                 0.494604,  -0.081071, 1.063966,  0.952619,  -0.810858, 0.635349,
                                                 0.558478,  -0.497981, -1.100429, -0.066868};
    }

    void imageEncoderMatchesStoredOutput() {
        const QFETCH(QByteArray, backboneName);
        const QFETCH(QByteArray, weights);
        const QFETCH(int, embeddingSize);
        const QFETCH(QList<double>, expected);
        const Backbone& backbone = findBackbone(backboneName.toStdString());
        const std::array images{makeImage(300, 260), makeImage(90, 120)};
        for (const Precision precision : {Precision::Float32, Precision::Native}) {
            const Matrix embeddings =
                getTorchModule().loadImageEncoder(backbone, weights.toStdString(), precision)->embed(images);
            QCOMPARE(embeddings.getColumnCount(), static_cast<std::size_t>(embeddingSize));
            verifySketch(embeddings, expected,
                         precision == Precision::Float32 ? float32Tolerance : reducedPrecisionTolerance);
        }
    }

    void textEncoderMatchesStoredOutput() {
        const auto encoder = getTorchModule().loadTextEncoder(makeSiglipTextWeights(), makeVocabulary());
        // The second text exceeds the context length of 8 tokens.
        const Matrix embeddings = encoder->embed({"Red, wool SCARF!", "blue boots blue boots blue boots red scarf"});
        // The text encoder has no precision parameter: it uses bfloat16 where the processor supports it.
        verifySketch(embeddings,
                     {0.117786, -0.150392, 1.145623, -0.088582, -0.054493, 0.458508, -1.701257, -0.805326, -0.008600,
                      0.096904, 1.197591, 0.407211, -0.841391, 0.054269, 0.154884, -1.579406},
                     __builtin_cpu_supports("avx512bf16") != 0 ? reducedPrecisionTolerance : float32Tolerance);
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::BackbonesTest)
#include "backbones_test.moc"
